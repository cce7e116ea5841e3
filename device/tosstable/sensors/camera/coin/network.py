"""The small network that says, for each cell of a window, whether a coin lies there and exactly where."""

from enum import IntEnum
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from tosstable.sensors.camera.plane import Picture
from tosstable.sensors.camera.profiles import Levels

MODEL = Path(__file__).parents[1] / "models" / "coins.onnx"

RADIUS = 11.5625
"""The network knows coins of about this many pixels."""
STRIDE = 4
"""Pixels a cell."""
PIXELS_A_UNIT = 1.25
"""The network's lengths are millimetres, if the coin is American."""
SHIFT_UNIT = 2.0
BLACK = 0.08
"""Added before taking logarithms, so that noise in the dark stays small."""
MID_GREY = -0.7


class Says(IntEnum):
    """The network's outputs. Chances are log odds."""

    COIN = 0
    RIGHT = 1
    DOWN = 2
    LARGER = 3
    LOG_MISS = 4
    COPPER = 5
    UPPER = 6
    LITTER = 7


def levels(now: Picture, white: Levels, before: Picture | None, white_before: Levels) -> Levels:
    """The network's input, 7 × rows × columns: colour, its change, and whether the change is known."""
    stack = np.zeros((7, *now.shape[:2]), np.float32)
    stack[:3] = _logarithms(now, white)
    if before is not None:
        stack[3:6] = stack[:3] - _logarithms(before, white_before)
        stack[6] = 1
    return stack


def ask(stack: Levels) -> NDArray[np.float32]:
    """`Says` × rows × columns of cells."""
    network = _network()
    network.setInput(stack[None])
    return np.asarray(network.forward()[0], np.float32)


def _logarithms(picture: Picture, white: Levels) -> Levels:
    table = np.log(np.arange(256, dtype=np.float32)[:, None, None] / white + BLACK) - MID_GREY
    return np.asarray(cv2.LUT(picture, table.astype(np.float32))).transpose(2, 0, 1)


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(MODEL, np.uint8))
