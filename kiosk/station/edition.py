"""What kind of kiosk a station is. The default is one in a case."""

from msgspec import Struct


class Edition(Struct, frozen=True):
    browser: bool = False  # It is in a browser, which has a button for each action.
    own_device: bool = False  # It is on a laptop or tablet, with no parts to test or shut down.
    pupil: bool = False  # It was opened from the class's link, so it has nothing for the teacher.
    joins_lesson: bool = False  # That link makes it a group's device in lesson 1.


IN_A_CASE = Edition()
