"""Chooses an exposure and holds it until the light has really changed.

A camera's own metering takes the dark green mat for grey, and burns out the cards. This goes by the white
of the markers, which is as white as a card.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from tosstable.sensors.camera.plane import Picture, Points

_GAMMA = 2.2
_WHITE = 222.0
_TOO_DARK, _TOO_BRIGHT = 170.0, 250.0
_MOST_CAST = 1.12  # The strongest of white's channels over the weakest.
_BALANCE_DAMPING = 0.7  # The colour matrix exaggerates a change of gains.
_BURNT_OUT_STEP = 0.5
_LARGEST_STEP = 8.0
_COLOUR_GAIN_LIMITS = (0.8, 4.5)
_LONGEST_EXPOSURE = 30_000
_WHITE_SHARE_OF_MARKERS, _WHITE_SHARE_OF_VIEW = 0.2, 0.006


@dataclass(frozen=True)
class Exposure:
    microseconds: float
    gain: float
    colour_gains: tuple[float, float]
    """Red and blue."""

    def is_close_to(self, other: Self, tolerance: float = 0.05) -> bool:
        ours, theirs = ((each.microseconds, each.gain, *each.colour_gains) for each in (self, other))
        return all(abs(a - b) <= tolerance * b for a, b in zip(ours, theirs, strict=True))


class WhiteMeter:
    """Measures the brightest part of some patches of the view, or of all of it."""

    def __init__(self, patches: Sequence[Points] = ()) -> None:
        """`patches` are polygons, in fractions of the picture."""
        self._patches = patches
        self._shape: tuple[int, ...] = ()
        self._rows = self._columns = np.empty(0, np.intp)
        self._count = 1

    def measure(self, small: Picture) -> NDArray[np.float64]:
        """Blue, green and red."""
        if small.shape != self._shape:
            self._choose_pixels(small.shape)
        pixels = small[self._rows, self._columns]
        lightest = np.argpartition(pixels @ np.ones(3, np.float32), -self._count)[-self._count :]
        return np.asarray(np.maximum(pixels[lightest].mean(axis=0), 1))

    def _choose_pixels(self, shape: tuple[int, ...]) -> None:
        mask = np.zeros(shape[:2], np.uint8)
        cv2.fillPoly(
            mask, [np.rint(patch * mask.shape[::-1]).astype(np.int32) for patch in self._patches], (1,)
        )
        share = _WHITE_SHARE_OF_MARKERS if mask.any() else _WHITE_SHARE_OF_VIEW
        rows, columns = np.nonzero(mask[::2, ::2] if mask.any() else ~mask[::2, ::2])
        self._shape, self._rows, self._columns = shape, 2 * rows, 2 * columns
        self._count = max(1, round(len(rows) * share))


def is_well_exposed(white: NDArray[np.float64]) -> bool:
    return bool(white[1] > _TOO_DARK and white.max() < min(_TOO_BRIGHT, _MOST_CAST * white.min()))


def corrected(
    exposure: Exposure, white: NDArray[np.float64], mains_hz: int, gain_limits: tuple[float, float]
) -> Exposure:
    """The exposure that would show `white` as white, in whole ripples of the lamps."""
    blue, green, red = white.tolist()
    step = _BURNT_OUT_STEP if green >= _TOO_BRIGHT else min((_WHITE / green) ** _GAMMA, _LARGEST_STEP)
    total = exposure.microseconds * exposure.gain * step
    ripple = 1e6 / (2 * mains_hz)
    longest = min(total / gain_limits[0], _LONGEST_EXPOSURE)
    # Light too strong for one whole ripple is daylight, which has none.
    microseconds = round(longest // ripple * ripple or max(longest, 100))
    gain = float(np.clip(total / microseconds, *gain_limits))
    colour_gains = exposure.colour_gains
    if green < _TOO_BRIGHT and step < _LARGEST_STEP:
        wanted = np.array(colour_gains) * (green / np.array([red, blue])) ** (_GAMMA * _BALANCE_DAMPING)
        red_gain, blue_gain = np.clip(wanted, *_COLOUR_GAIN_LIMITS).tolist()
        colour_gains = red_gain, blue_gain
    return Exposure(microseconds, gain, colour_gains)
