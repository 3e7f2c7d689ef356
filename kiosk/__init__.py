"""The d10 kiosk: a tabletop kiosk that teaches binary search."""

__version__ = "0.3.0"
