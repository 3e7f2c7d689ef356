"""The strip of text that is drawn over a screen: a passing notice, or the name of a fault."""

import logging
import math
from collections.abc import Callable

from hardware.events import Fault

log = logging.getLogger(__name__)

NOTICE_SECONDS = 4.0


class Banner:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.faults: dict[str, Fault] = {}  # Each part has at most one, under the part's name.
        self._newly_faulty_part: str | None = None
        self._notice = ""
        self.notice_ends = math.inf

    def text(self, round_is_on_top: bool, round_has_begun: bool) -> str:
        """A notice comes first. A fault is named until the next key, and before each round."""
        if self._notice:
            return self._notice
        if not self.faults or not round_is_on_top:
            return ""
        if self._newly_faulty_part in self.faults:
            return self.faults[self._newly_faulty_part].brief
        *_, newest = self.faults.values()
        return "" if round_has_begun else newest.brief

    def add_fault(self, fault: Fault) -> None:
        log.warning("%s. %s", fault.brief, fault.advice)
        self.faults.pop(fault.part, None)  # The newest fault must come last.
        self.faults[fault.part] = fault
        self._newly_faulty_part = fault.part

    def remove_fault(self, part: str) -> None:
        log.info("The %s works again.", part)
        self.faults.pop(part, None)

    def show_notice(self, notice: str) -> None:
        self._notice, self.notice_ends = notice, self._clock() + NOTICE_SECONDS

    def end_notice(self) -> None:
        self._notice, self.notice_ends = "", math.inf

    def dismiss(self, round_is_on_top: bool) -> None:
        """Someone has pressed a key, so they have seen what the banner said."""
        self.end_notice()
        # A fault is not shown over a menu, so there nobody has seen it yet.
        if round_is_on_top:
            self._newly_faulty_part = None
