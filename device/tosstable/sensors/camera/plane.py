"""The table's surface as one picture sees it: millimetres to pixels and back."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Picture = NDArray[np.uint8]
"""Rows × columns × (blue, green, red)."""
Points = NDArray[np.float64]
"""N × 2. Pixel centres are whole numbers, as in OpenCV."""


@dataclass(frozen=True, eq=False)
class Plane:
    homography: NDArray[np.float64]
    """From millimetres to the pixels of a lens without distortion."""
    size: tuple[int, int]
    """The picture's width and height."""
    barrel: float = 0.0
    """A pixel r half-diagonals from the middle belongs at r × (1 + barrel × r²)."""

    def to_mm(self, pixels: ArrayLike) -> Points:
        offsets = self._offsets(pixels)
        straight = offsets * (1 + self.barrel * (offsets**2).sum(axis=1, keepdims=True))
        return _project(np.linalg.inv(self.homography), self._pixels(straight))

    def to_pixels(self, mm: ArrayLike) -> Points:
        straight = self._offsets(_project(self.homography, mm))
        bent = straight
        for _ in range(5 if self.barrel else 0):
            bent = straight / (1 + self.barrel * (bent**2).sum(axis=1, keepdims=True))
        return self._pixels(bent)

    def px_per_mm(self, at: ArrayLike = (0.0, 0.0)) -> float:
        origin, right, down = self.to_pixels(np.asarray(at, float) + np.array([[0, 0], [1, 0], [0, 1]]))
        return float(np.sqrt(abs(np.linalg.det([right - origin, down - origin]))))

    def _offsets(self, pixels: ArrayLike) -> Points:
        size = np.array(self.size, float)
        points = np.asarray(pixels, float).reshape(-1, 2)
        return np.asarray((points - (size - 1) / 2) / (np.hypot(*size) / 2))

    def _pixels(self, offsets: Points) -> Points:
        size = np.array(self.size, float)
        return np.asarray(offsets * (np.hypot(*size) / 2) + (size - 1) / 2)


def cut_out(picture: Picture, corners: ArrayLike, size: tuple[int, int]) -> Picture:
    """The quadrilateral with these pixel corners, clockwise from top left, as a rectangle of `size`."""
    quad = np.asarray(corners, np.float32).reshape(4, 2)
    # Warping skips pixels when it shrinks, so warp large and average down.
    factor = int(np.clip(np.linalg.norm(quad[1] - quad[0]) / size[0] + 0.7, 1, 6))
    width, height = size[0] * factor, size[1] * factor
    frame = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - np.float32(0.5)
    warp = cv2.getPerspectiveTransform(quad, frame)
    large = cv2.warpPerspective(picture, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(large, size, interpolation=cv2.INTER_AREA), np.uint8)


def _project(homography: ArrayLike, points: ArrayLike) -> Points:
    matrix = np.asarray(homography, float)
    mapped = np.asarray(points, float).reshape(-1, 2) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[:, :2] / mapped[:, 2:])
