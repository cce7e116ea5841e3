"""MicroPython's `time` on a virtual clock. As on a Pico it wraps at 2**30, and it soon will."""

_WRAP = 1 << 30
now = _WRAP - 700_000


def sleep_us(microseconds):
    global now
    now += max(0, microseconds)


def sleep_ms(milliseconds):
    sleep_us(1000 * milliseconds)


def ticks_us():
    return now % _WRAP


def ticks_ms():
    return now // 1000 % _WRAP


def ticks_add(ticks, more):
    return (ticks + more) % _WRAP


def ticks_diff(later, earlier):
    return (later - earlier + _WRAP // 2) % _WRAP - _WRAP // 2
