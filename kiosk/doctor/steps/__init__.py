"""The set-up's steps. Each tries one part of the kiosk with a person's help."""
