"""Both boards, wired as hardware/ shows. The pin numbers are repeated here on purpose."""

import json
import math
import time

from chips import Hx711, Shorted

with open("bench.json") as file:
    BENCH = json.load(file)

_ADDRESS = (2, 3, 4, 5)
_SETTLING_US = 30
_LAMP_WARMING_US = 1000


class _Board:
    def __init__(self):
        self.levels = {22: 0 if BENCH.get("jumper") else 1}

    def number(self, pins):
        return sum(self.levels.get(pin, 0) << bit for bit, pin in enumerate(pins))


class _Pressure(_Board):
    def __init__(self):
        super().__init__()
        self._chips = [
            Hx711(value & 0xFFFFFF, 83_000 + 800 * cell, time.now + 2_700 * cell)
            for cell, value in enumerate(BENCH["cells"])
        ]
        self._chips += [Shorted(1)] * (48 - len(self._chips))
        for cell, level in BENCH.get("shorted", ()):
            self._chips[cell] = Shorted(level)
        self._address = 0

    def write(self, pin, level):
        self.levels[pin] = level
        if pin in _ADDRESS:
            if any(self.levels.get(6 + bank) or self._chip(bank).reading for bank in range(3)):
                raise RuntimeError("4067: the address changed in mid-reading")
            self._address = self.number(_ADDRESS)
        elif 6 <= pin <= 8:
            self._chip(pin - 6).clock(level, time.now)

    def read(self, pin):
        return self._chip(pin - 10).data(time.now) if 10 <= pin <= 12 else self.levels[pin]

    def _chip(self, bank):
        return self._chips[12 * bank + self._address]


class _Infrared(_Board):
    """Sensor n gets 100 + n counts from the lamp, and 500 with a deep ripple from the room."""

    def __init__(self):
        super().__init__()
        self._switched_at = self._lamp_at = self._first = 0

    def write(self, pin, level):
        self.levels[pin] = level
        self._switched_at = time.now
        if pin == 15:
            self._lamp_at = time.now
        self._first = None

    def read(self, pin):
        if pin not in (26, 27, 28):
            return self.levels[pin]
        if time.now - self._switched_at < _SETTLING_US or time.now - self._lamp_at < _LAMP_WARMING_US:
            raise RuntimeError("ADC: read before the signal had settled")
        if self._first is None:
            rows = [row for row in range(5) if not self.levels[6 + row]]
            if len(rows) != 1:
                raise RuntimeError(f"4067: rows {rows} are enabled")
            self._first = 48 * (rows[0] * BENCH["columns"] + self.number((11, 12, 13))) + self.number(
                _ADDRESS
            )
        sensor = self._first + 16 * (pin - 26)
        time.sleep_us(8)
        if sensor == BENCH.get("crash"):
            raise OSError("the ADC hung")
        if sensor in BENCH.get("dead", ()):
            return 0
        room = 500 + round(400 * math.sin(2 * math.pi * BENCH.get("flicker", 0) * time.now / 1e6))
        counts = 4095 if sensor in BENCH.get("dazzled", ()) else room + self.levels[15] * (100 + sensor)
        return counts << 4 | counts >> 8


board = _Pressure() if "cells" in BENCH else _Infrared()
