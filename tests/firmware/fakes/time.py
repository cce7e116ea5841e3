"""MicroPython's `time` on a virtual clock. As on a Pico it wraps at 2**30, and it soon will."""

_WRAP = 1 << 30
now = _WRAP - 700_000
_long_sleeps = 0


def sleep_us(microseconds):
    """Like the Pico's, it is exact up to a millisecond, and may oversleep beyond that."""
    global now, _long_sleeps
    now += max(0, microseconds)
    if microseconds > 1000:
        _long_sleeps += 1
        now += _long_sleeps * 383 % 1000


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
