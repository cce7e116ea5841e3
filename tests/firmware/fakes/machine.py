"""The Pico's pins, ADC, watchdog and reset."""

import os
import time

from wiring import board


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, number, mode=IN, pull=None, value=None):
        self.number = number
        if value is not None:
            self.value(value)

    def value(self, level=None):
        return board.read(self.number) if level is None else board.write(self.number, level)


class ADC:
    def __init__(self, pin):
        self.read_u16 = pin.value


class WDT:
    def __init__(self, timeout):
        if timeout > 8388:
            raise ValueError("timeout exceeds 8388")
        self._timeout = 1000 * timeout
        self._fed_at = time.now
        open("watchdog", "w").close()

    def feed(self):
        if time.now - self._fed_at > self._timeout:
            raise RuntimeError("the watchdog went hungry")
        self._fed_at = time.now


def unique_id():
    return b"testpico"


def reset():
    """Ends this interpreter, and the loop that started it starts another."""
    os.system("kill -USR1 $PPID")
