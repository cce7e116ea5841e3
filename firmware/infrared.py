"""Scans the phototransistors twice, lamp on and lamp off. The difference is the lamp's light alone."""

from array import array
from time import sleep_us, ticks_add, ticks_us

import framing
import micropython
import pins
from machine import ADC, Pin
from scanning import Beat, sleep_until, walk

SATURATED = 0xFFFF
NEVER_LIT = 0x8000

_PER_ADC = 16
_PER_SLOT = 48
# A whole number of flickers at 100 Hz and at 120 Hz, so that the room's lamps cancel.
_PASS_US = 100_000
_LAMP_US = 2_000
_SLOT_US = 2_000
_SETTLE_US = 40
_FULL_SCALE = 4000 << 4
_LIT_COUNTS = 12


class Scanner:
    kind = framing.INFRARED

    def __init__(self, columns, rows):
        if rows > len(pins.ROW_ENABLES) or columns > 1 << len(pins.COLUMN):
            raise ValueError("too many slot boards")
        count = columns * rows * _PER_SLOT
        self.size = 2 * count
        self._lit, self._dark, self._payload = (array("H", [0] * count) for _ in range(3))
        self._ever_lit = bytearray(count)
        self._lamp = Pin(pins.LAMP, Pin.OUT, value=0).value
        self._rows = [Pin(number, Pin.OUT, value=1).value for number in pins.ROW_ENABLES][:rows]
        self._columns = walk(pins.COLUMN, range(columns))
        self._adcs = [ADC(Pin(number)).read_u16 for number in pins.ADCS]
        # In Gray code, each step moves one address line.
        order = [step ^ step >> 1 for step in range(_PER_ADC)]
        self._steps = [(address,) + changes[0] for address, changes in zip(order, walk(pins.ADDRESS, order))]
        self._beat = Beat(_PASS_US)

    def scan(self):
        """A fifth of a second's work. For each sensor: lit minus dark, in 12-bit counts."""
        for lamp, readings in ((1, self._lit), (0, self._dark)):
            self._beat.wait()
            try:
                self._lamp(lamp)
                self._sweep(readings)
            finally:
                self._lamp(0)
        self._subtract()
        return self._payload

    def _sweep(self, readings):
        due = ticks_add(ticks_us(), _LAMP_US)
        first = 0
        for enable in self._rows:
            enable(0)
            for changes in self._columns:
                for put, level in changes:
                    put(level)
                # Each slot starts at the same moment of both passes, whatever interrupts came before.
                sleep_until(due)
                self._read_slot(readings, first)
                due = ticks_add(due, _SLOT_US)
                first += _PER_SLOT
            enable(1)

    @micropython.native
    def _read_slot(self, readings, first):
        top, middle, bottom = self._adcs
        for address, put, level in self._steps:
            put(level)
            sleep_us(_SETTLE_US)
            at = first + address
            readings[at] = top()
            readings[at + 16] = middle()
            readings[at + 32] = bottom()

    @micropython.native
    def _subtract(self):
        lit, dark, payload, ever_lit = self._lit, self._dark, self._payload, self._ever_lit
        full_scale, enough = _FULL_SCALE, _LIT_COUNTS
        for at in range(len(payload)):
            bright = lit[at]
            counts = (bright - dark[at]) >> 4
            if bright >= full_scale:
                counts = SATURATED
            elif counts >= enough:
                ever_lit[at] = 1
            else:
                counts = max(counts, 0) | (0 if ever_lit[at] else NEVER_LIT)
            payload[at] = counts
