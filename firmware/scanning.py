"""What both scanners need: a steady beat, and a walk through a multiplexer's addresses."""

from time import sleep_us, ticks_add, ticks_diff, ticks_us

from machine import Pin

_SPIN_US = 1000


def sleep_until(due):
    """Up to a millisecond, sleep_us spins and is exact. Beyond that it idles, and may wake one late."""
    early = ticks_diff(due, ticks_us())
    while early > 0:
        sleep_us(early - 2 * _SPIN_US if early > 3 * _SPIN_US else min(early, _SPIN_US))
        early = ticks_diff(due, ticks_us())


class Beat:
    def __init__(self, period_us):
        self._period = period_us
        self._due = ticks_us()

    def wait(self):
        """Sleep until the next beat. Returns how many microseconds late it came."""
        early = ticks_diff(self._due, ticks_us())
        if 0 <= early <= self._period:
            sleep_until(self._due)
            self._due = ticks_add(self._due, self._period)
            return 0
        self._due = ticks_add(ticks_us(), self._period)
        return abs(early)


def walk(pin_numbers, addresses):
    """For each address in a repeating round, the (setter, level) pairs that lead there from the last."""
    last = addresses[-1]
    setters = [Pin(number, Pin.OUT, value=last >> bit & 1).value for bit, number in enumerate(pin_numbers)]
    steps = []
    for address in addresses:
        changed = address ^ last
        steps.append(
            tuple((put, address >> bit & 1) for bit, put in enumerate(setters) if changed >> bit & 1)
        )
        last = address
    return steps
