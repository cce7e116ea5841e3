"""Scans the load cells. Each HX711 runs on its own clock, so each is read when it says that it is ready."""

import framing
import pins
from hx711 import Bank
from scanning import Beat, walk

FRESH = 1
SILENT = 2
STUCK = 4
WARMING = 8
OVERLOADED = 16

_POLL_US = 10_000
_POLLS_PER_FRAME = 10
_SILENT_POLLS = 30
_STALL_US = 50_000
_DISCARD_AFTER_RESET = 5


class Scanner:
    kind = framing.PRESSURE

    def __init__(self, columns, rows):
        count = columns * rows
        if count > pins.CELLS_PER_BANK * len(pins.CLOCKS):
            raise ValueError("too many load cells")
        self.size = 4 * count
        self._payload = bytearray(self.size)
        self._status = bytearray([WARMING] * count)
        self._discard = bytearray([_DISCARD_AFTER_RESET] * count)
        self._heard_at = [0] * count
        self._polls = 0
        self._beat = Beat(_POLL_US)

        banks = [Bank(number, clock, pins.DATA[number]) for number, clock in enumerate(pins.CLOCKS)]
        self._round = []
        for address, changes in enumerate(walk(pins.ADDRESS, range(pins.CELLS_PER_BANK))):
            cells = range(address, count, pins.CELLS_PER_BANK)
            self._round.append((changes, [(cell, bank.busy, bank.read) for cell, bank in zip(cells, banks)]))

    def scan(self):
        """A tenth of a second's polling. For each cell: its newest 24 bits, then its status."""
        for _ in range(_POLLS_PER_FRAME):
            if self._beat.wait() > _STALL_US:
                # A reading that waited so long may be overwritten while it is clocked out.
                for cell, waiting in enumerate(self._discard):
                    self._discard[cell] = waiting or 1
            self._polls += 1
            for changes, cells in self._round:
                for put, level in changes:
                    put(level)
                for cell, busy, read in cells:
                    if not busy():
                        self._take(cell, read())

        for cell, status in enumerate(self._status):
            if self._polls - self._heard_at[cell] > _SILENT_POLLS:
                status = SILENT
                self._discard[cell] = _DISCARD_AFTER_RESET
            self._payload[4 * cell + 3] = status
            self._status[cell] = status & ~FRESH
        return self._payload

    def _take(self, cell, bits):
        self._heard_at[cell] = self._polls
        if bits is None:
            self._status[cell] = STUCK
            self._discard[cell] = _DISCARD_AFTER_RESET
        elif self._discard[cell]:
            self._discard[cell] -= 1
        else:
            self._status[cell] = FRESH | OVERLOADED if bits in (0x7FFFFF, 0x800000) else FRESH
            payload = self._payload
            payload[4 * cell] = bits & 0xFF
            payload[4 * cell + 1] = bits >> 8 & 0xFF
            payload[4 * cell + 2] = bits >> 16
