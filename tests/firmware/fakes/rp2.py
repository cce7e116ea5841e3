"""Runs a PIO program an instruction at a time, on the fake pins."""

import time

from pio_source import collect


class PIO:
    OUT_LOW, SHIFT_LEFT = 2, 0


def asm_pio(sideset_init, in_shiftdir):
    return collect


class StateMachine:
    def __init__(self, number, program, freq, sideset_base, in_base):
        self._program, self._labels = program
        self._cycle = 1_000_000 // freq
        self._clock, self._data = sideset_base.value, in_base.value
        self._running = False
        self._words = []

    def active(self, running):
        self._running = running

    def put(self, _):
        """Runs from the opening `pull` until the program wraps round to it."""
        at = x = shifted = 0
        while self._running and at < len(self._program):
            step = self._program[at]
            at += 1
            if step.name == "in":
                shifted = shifted << 1 | self._data()
            self._clock(step.level)
            if step.name == "set":
                x = step.operands[1]
            elif step.name == "jmp" and x:
                at, x = self._labels[step.operands[1]], x - 1
            elif step.name == "push":
                self._words.append(shifted)
            time.sleep_us(self._cycle * (1 + step.delay))

    def get(self):
        return self._words.pop(0)
