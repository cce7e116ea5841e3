"""Which parts have failed. A fault is announced once, and stays listed until the part works again."""

import logging
from collections.abc import Callable

from tosstable.errors import Fault
from tosstable.messages.screen import Beep
from tosstable.play.announcer import Announcer
from tosstable.play.notices import fault_screens

_log = logging.getLogger(__name__)


class Health:
    def __init__(self, announcer: Announcer, note_outage: Callable[[str, float], None]) -> None:
        self._announcer, self._note_outage = announcer, note_outage
        self.faults: dict[str, Fault] = {}
        self._since: dict[str, float] = {}

    def report(self, part: str, fault: Fault | None) -> None:
        if fault is None:
            if self.faults.pop(part, None):
                _log.info("The %s works again.", part)
                seconds = self._announcer.now - self._since.pop(part)
                if part == "sensor":
                    self._note_outage(part, seconds)
            return
        if part not in self.faults:
            _log.warning("%s", fault)
            self._since[part] = self._announcer.now
            self._announcer.beep(Beep.OBJECT)
            self._announcer.announce(fault_screens(fault)[0])
        self.faults[part] = fault
