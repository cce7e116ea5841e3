"""The turn lamps and the buzzer. Neither blocks nor starts a thread."""

from typing import Any

from gpiozero import LED, PWMOutputDevice

from tosstable.config import PanelSettings
from tosstable.messages.screen import Beep
from tosstable.panel.pi_pins import claim
from tosstable_scoring.cards import Colour

# lgpio makes its tones in software, and wakes once a cycle even while silent.
_RESTING_HERTZ = 100
# Hertz and seconds; 0 Hz is a rest.
_TUNES = {
    Beep.TICK: ((1760, 0.04),),
    Beep.ASK: ((880, 0.08), (0, 0.04), (1319, 0.12)),
    Beep.OBJECT: ((330, 0.15), (0, 0.05), (330, 0.15)),
    Beep.WIN: ((1047, 0.1), (1319, 0.1), (1568, 0.1), (2093, 0.3)),
}


class Signals:
    def __init__(self, settings: PanelSettings, pins: Any) -> None:
        self._lamps = {
            Colour.RED: claim(LED, settings.red_lamp_pin, pins),
            Colour.BLACK: claim(LED, settings.black_lamp_pin, pins),
        }
        self._buzzer = claim(PWMOutputDevice, settings.buzzer_pin, pins, frequency=_RESTING_HERTZ)
        self._sound = settings.sound
        self._notes: list[tuple[int, float]] = []
        self._note_ends: float | None = None

    def light(self, turn: Colour | None) -> None:
        for player, lamp in self._lamps.items():
            if lamp.is_lit != (player is turn):
                lamp.toggle()

    def play(self, beep: Beep, now: float) -> None:
        if self._sound:
            self._notes, self._note_ends = list(_TUNES[beep]), now

    def advance(self, now: float) -> None:
        if self._note_ends is None or now < self._note_ends:
            return
        hertz, seconds = self._notes.pop(0) if self._notes else (0, None)
        if hertz:
            self._buzzer.frequency = hertz
            self._buzzer.value = 0.5
        else:
            self._buzzer.value = 0
            self._buzzer.frequency = _RESTING_HERTZ
        self._note_ends = None if seconds is None else now + seconds

    def close(self) -> None:
        for device in (*self._lamps.values(), self._buzzer):
            device.close()
