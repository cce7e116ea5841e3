"""An HX711 that raises at any breach of its datasheet's timing. Times are microseconds."""

_BITS = 24
_LONGEST_HIGH = 50
_SHORTEST = 0.2


class Hx711:
    def __init__(self, value, interval, first_ready=0):
        self.value = value
        self._interval = interval
        self._ready_at = first_ready
        self._pulses = 0
        self._high = 0
        self._edge_at = -1

    @property
    def reading(self):
        return self._pulses > 0

    def data(self, now):
        if not self._pulses:
            return int(now < self._ready_at)
        return 1 if self._pulses > _BITS else self.value >> _BITS - self._pulses & 1

    def clock(self, level, now):
        if level == self._high:
            return
        held = now - self._edge_at
        if held < _SHORTEST or (self._high and held > _LONGEST_HIGH):
            raise RuntimeError(f"HX711: the clock was {self._high} for {held} us")
        self._high, self._edge_at = level, now
        if level:
            if not self._pulses and now < self._ready_at:
                raise RuntimeError(
                    "HX711: clocked while not ready"
                )  # As is a 26th pulse, which sets the gain.
            self._pulses += 1
        elif self._pulses > _BITS:
            self._pulses = 0
            self._ready_at = now + self._interval - (now - self._ready_at) % self._interval


class Shorted:
    """Its data line is stuck at one level."""

    reading = False

    def __init__(self, level):
        self._level = level

    def data(self, now):
        return self._level

    def clock(self, level, now):
        pass
