"""The SSD1306 display."""

import os
from collections.abc import Callable
from typing import Any

from tosstable.errors import Fault
from tosstable.messages.screen import Screen
from tosstable.panel.drawing import HEIGHT, WIDTH, draw_screen

_BRIGHT, _DIM = 0xCF, 0x10
_REFRESH_SECONDS = 5.0
_RETRY_SECONDS = 1.0


def open_pi_bus() -> Any:
    # Without this, Blinka may stop to ask a question on the terminal.
    os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")
    import board
    import busio

    return busio.I2C(board.SCL, board.SDA)


class Oled:
    def __init__(self, open_bus: Callable[[], Any], address: int = 0x3C) -> None:
        self._open_bus = open_bus
        self._address = address
        self._bus: Any = None
        self._driver: Any = None
        self._shown: Screen | None = None
        self._next_write = 0.0
        self.fault: Fault | None = None

    def show(self, screen: Screen, now: float) -> None:
        """Call often. It writes when the screen has changed, and sets the display up again after a fault."""
        if now < self._next_write and (self.fault or screen == self._shown):
            return
        try:
            self._write(screen)
        except (OSError, ValueError, RuntimeError, ImportError, AttributeError) as error:
            # Off a Pi, Blinka fails in each of the last three ways.
            self._driver = None
            self._next_write = now + _RETRY_SECONDS
            self.fault = Fault(
                "OLED not answering",
                f"No display at I2C address {self._address:#x} ({type(error).__name__}). Scoring goes on.",
                "Reseat its four wires, and check that I2C is switched on.",
            )
        else:
            self._shown, self._next_write, self.fault = screen, now + _REFRESH_SECONDS, None

    def close(self) -> None:
        try:
            if self._driver:
                self._driver.poweroff()
        except OSError:
            pass  # Unplugged, so it is dark already.
        self._driver = self._shown = None

    def _write(self, screen: Screen) -> None:
        if self._driver is None:
            from adafruit_ssd1306 import SSD1306_I2C

            self._bus = self._bus or self._open_bus()
            self._driver = SSD1306_I2C(WIDTH, HEIGHT, self._bus, addr=self._address)
        elif screen == self._shown:
            self._wake()
        self._driver.contrast(_DIM if screen.dim else _BRIGHT)
        self._driver.buffer[1:] = _pages(screen)
        self._driver.show()

    def _wake(self) -> None:
        """A display that lost power between two writes answers as usual, but stays dark until told this.

        The driver's own set-up would blank a working display for a frame.
        """
        horizontal_addressing, right_way_up, charge_pump = (0x20, 0x00), (0xA1, 0xC8), (0x8D, 0x14)
        for command in (*horizontal_addressing, *right_way_up, *charge_pump):
            self._driver.write_cmd(command)
        self._driver.poweron()


def _pages(screen: Screen) -> bytes:
    """The driver's own `image` sets pixels one by one in Python, which takes longer than the bus does."""
    columns = draw_screen(screen).rotate(-90, expand=True).tobytes()
    pages = HEIGHT // 8
    return b"".join(columns[pages - 1 - page :: pages] for page in range(pages))
