"""Brushes shared by the drawings. Colours are blue, green, red, with paper white near 1."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Layer = NDArray[np.float32]
SCALE = 2.5
"""Pixels a millimetre while drawing: twice what the network sees."""


def colour(hue: float, saturation: float, value: float) -> Layer:
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Generator) -> Layer:
    return colour(rng.uniform(0, 360), rng.uniform(0, 1), rng.uniform(0.1, 1))


def clouds(rng: Generator, size: int, across: int, down: int | None = None) -> Layer:
    """Smooth noise of about unit spread, with this many lumps each way."""
    lumps = rng.standard_normal((down or across, across), np.float32)
    return np.asarray(cv2.resize(lumps, (size, size), interpolation=cv2.INTER_CUBIC), np.float32)


def blur(layer: Layer, sigma: float) -> Layer:
    return np.asarray(cv2.GaussianBlur(layer, (0, 0), sigma), np.float32)


def heading(rng: Generator) -> Layer:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)], np.float32)


def lettering(rng: Generator, length: int) -> str:
    return "".join(rng.choice(list("ABCDEGILMNOQRSTUY0123689"), length))
