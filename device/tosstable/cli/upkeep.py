"""What keeps an unattended table well: its self-test, and its side of the systemd service."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from tosstable.app import App
from tosstable.config import PanelSettings
from tosstable.doctor.self_test import SelfTest, failure_shown
from tosstable.doctor.vitals import Vitals
from tosstable.errors import Fault
from tosstable.install.supervision import Supervision
from tosstable.messages.screen import Beep
from tosstable.panel.oled import open_pi_bus
from tosstable.panel.panel import Panel
from tosstable.panel.pi_pins import open_pi_pins
from tosstable.play.notices import notice


@contextmanager
def failing_visibly() -> Iterator[None]:
    """Under systemd, why the table stopped goes on the OLED, since nobody is reading a terminal."""
    with failure_shown(open_pi_bus) if Supervision(os.environ).supervised else nullcontext():
        yield


def open_panel(settings: PanelSettings) -> Panel:
    """A computer with no header, such as a laptop with a webcam, is played from the console."""
    try:
        pins = open_pi_pins()
    except Fault as fault:
        if Supervision(os.environ).supervised:
            raise  # A booth needs its buttons, and systemd will try again.
        from gpiozero.pins.mock import MockFactory, MockPWMPin

        instead = "Use the console's buttons. Its sign-in is in codes.json, beside the games."
        logging.warning("%s. %s %s", fault.headline, fault.detail, instead)
        pins = MockFactory(pin_class=MockPWMPin)  # Joined to nothing.
    return Panel(settings, pins, open_pi_bus)


class Upkeep:
    def __init__(self) -> None:
        self._service = Supervision(os.environ)
        self._app: App | None = None
        self.shut_down: Callable[[], None] | None = self._shut_down if self._service.can_shut_down else None

    def watch(self, app: App, panel: Panel, data: Path) -> None:
        self._app, self_test = app, SelfTest(app.table, panel.buttons, Vitals(data))
        app.heartbeats.append(lambda: self_test.tick(time.monotonic()))
        app.heartbeats.append(lambda: self._service.beat(time.monotonic()))

    def _shut_down(self) -> None:
        if (fault := self._service.shut_down()) and self._app:
            self._app.table.announce(notice("STILL UP", f"{fault.headline}. {fault.remedy}"), 30, Beep.OBJECT)
