"""Whether a patch of the table still looks as it did, whatever the light has done meanwhile."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tosstable.sensors.camera.plane import Picture, Plane, Points, cut_out
from tosstable_scoring.landing import Point

Mask = NDArray[np.bool_]

_NOISE_LEVELS = 7.0
_SHADING = 0.13  # Of a pixel's level: what a soft shadow may change across one patch.
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_SPOT_REACH = 20.0  # mm from the middle of a spot's patch to its sides.
_SPOT_SIZE = (64, 64)
_SPOT_X, _SPOT_Y = np.meshgrid(
    *(((np.arange(side) + 0.5) / side * 2 - 1) * _SPOT_REACH for side in _SPOT_SIZE)
)
_LEAST_ARRIVAL = 0.03  # Of a spot. A bright dime on white paper shows little but its rim.


@dataclass(frozen=True, eq=False)
class Sight:
    """A still picture, and where the mat is in it."""

    picture: Picture
    plane: Plane

    def patch(self, corners: ArrayLike, size: tuple[int, int]) -> Picture:
        """`corners` are in mm."""
        return cut_out(self.picture, self.plane.to_pixels(corners), size)


def square(middle: Point, reach: float) -> Points:
    return np.asarray(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * reach + middle)


def changed(now: Picture, then: Picture, steady: Mask | None = None) -> Mask:
    """Pixels that no neighbour in the other patch explains. The light is judged where `steady` is true."""
    ours, theirs = now.astype(np.float32), then.astype(np.float32)
    ratios = ((ours + 1) / (theirs + 1))[::2, ::2]
    ratios = ratios[steady[::2, ::2]] if steady is not None and steady[::2, ::2].any() else ratios
    gains = np.median(ratios.reshape(-1, 3), axis=0)
    # The brighter patch may be burnt out, so the darker is raised to it and burnt out likewise.
    ours = np.minimum(cv2.transform(ours, np.diag(np.maximum(1 / gains, 1))), 255)
    theirs = np.minimum(cv2.transform(theirs, np.diag(np.maximum(gains, 1))), 255)
    strays = _beyond(ours, theirs) | _beyond(theirs, ours)
    return np.asarray(strays[..., 0] | strays[..., 1] | strays[..., 2])


def within(middle: Point, radius: float) -> Mask:
    """A disc on a spot's patch, in mm from the spot."""
    return np.asarray(np.hypot(_SPOT_X - middle[0], _SPOT_Y - middle[1]) < radius)


def changes_about(now: Sight, then: Sight, spot: Point, radius: float) -> Mask:
    """The changed pixels of a spot's patch. The light is judged beyond `radius`."""
    outline = square(spot, _SPOT_REACH)
    return changed(now.patch(outline, _SPOT_SIZE), then.patch(outline, _SPOT_SIZE), ~within((0, 0), radius))


def has_changed(now: Sight, then: Sight, spot: Point, radius: float) -> bool:
    """Whether something has come to or gone from this spot."""
    return bool(changes_about(now, then, spot, radius)[within((0, 0), radius)].mean() >= _LEAST_ARRIVAL)


def _beyond(ours: NDArray[np.float32], theirs: NDArray[np.float32]) -> Mask:
    lowest = cv2.erode(theirs, _NEIGHBOURS) * (1 - _SHADING) - _NOISE_LEVELS
    highest = cv2.dilate(theirs, _NEIGHBOURS) * (1 + _SHADING) + _NOISE_LEVELS
    return np.asarray((ours < lowest) | (ours > highest))
