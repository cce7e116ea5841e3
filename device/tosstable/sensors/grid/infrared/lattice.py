"""The phototransistors as one picture: where each lies, and which slot it belongs to."""

import cv2
import numpy as np

from tosstable.config import MatSettings
from tosstable.sensors.grid.protocol import Frame
from tosstable.sensors.grid.reader import Mask, Values
from tosstable_scoring.landing import Point
from tosstable_scoring.slots import Slot

ACROSS, DOWN = 6, 8

_SATURATED = 0xFFFF
_NEVER_LIT = 0x8000
_COUNTS = 0x0FFF


def unpack(frame: Frame) -> tuple[Values, Mask]:
    """Each sensor's counts, in the order of the frame, and whether it is saturated."""
    words = np.frombuffer(frame.payload, "<u2")
    return (words & _COUNTS).astype(np.float64), words == _SATURATED


def never_lit(frame: Frame) -> Mask:
    """Dead, or covered ever since the Pico started."""
    words = np.frombuffer(frame.payload, "<u2")
    return np.asarray((words & _NEVER_LIT > 0) & (words != _SATURATED))


def grow(mask: Mask) -> Mask:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8)), np.bool_)


class Lattice:
    def __init__(self, mat: MatSettings) -> None:
        self.mat = mat
        self.shape = mat.rows * DOWN, mat.columns * ACROSS
        self.pitch = mat.pitch[0] / ACROSS, mat.pitch[1] / DOWN
        rows, columns = np.indices(self.shape)
        self.x: Values = (columns - (self.shape[1] - 1) / 2) * self.pitch[0]
        self.y: Values = (rows - (self.shape[0] - 1) / 2) * self.pitch[1]
        numbers = np.arange(rows.size).reshape(mat.rows, mat.columns, DOWN, ACROSS)
        self.order = numbers.transpose(0, 2, 1, 3).reshape(self.shape)
        """Indexing a frame's values with this lays them out as they lie."""
        self.rim: Mask = np.pad(np.zeros(np.subtract(self.shape, 2), np.bool_), 1, constant_values=True)

    def area(self, slot: Slot) -> tuple[slice, slice]:
        top, left = slot.row * DOWN, slot.column * ACROSS
        return slice(top, top + DOWN), slice(left, left + ACROSS)

    def mask(self, slots: set[Slot] | frozenset[Slot]) -> Mask:
        mask = np.zeros(self.shape, np.bool_)
        for slot in slots:
            mask[self.area(slot)] = True
        return mask

    def count(self, mask: Mask) -> dict[Slot, int]:
        counts = mask.reshape(self.mat.rows, DOWN, self.mat.columns, ACROSS).sum(axis=(1, 3))
        return dict(zip(self.mat.grid.slots, counts.ravel().tolist(), strict=True))

    def distance(self, point: Point) -> Values:
        return np.asarray(np.hypot(self.x - point[0], self.y - point[1]))

    def points(self, mask: Mask) -> tuple[Point, ...]:
        return tuple(zip(self.x[mask].round(1).tolist(), self.y[mask].round(1).tolist(), strict=True))

    def middle(self, mask: Mask) -> Point:
        return round(float(self.x[mask].mean()), 1), round(float(self.y[mask].mean()), 1)
