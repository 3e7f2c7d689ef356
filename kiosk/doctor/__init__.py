"""Finds out what is wrong with a kiosk's parts, and how to mend it.

`command.py` is `d10-kiosk doctor`, which checks the Pi and then prints what its parts send.
`set_up.py` tries each part with a person at the kiosk's own screen, and stores what suits it.
"""
