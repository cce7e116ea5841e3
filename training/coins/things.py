"""Drawn coins and litter, each a square sprite that its thing fills."""

import cv2
import numpy as np
from numpy.random import Generator

from training.coins.paint import Layer, any_colour, blur, clouds, colour, heading, lettering

SIZE = 64
_Y, _X = (np.mgrid[:SIZE, :SIZE].astype(np.float32) - (SIZE - 1) / 2) / (SIZE / 2)
_RADIUS, _ANGLE = np.hypot(_X, _Y), np.arctan2(_Y, _X)


def coin_face(rng: Generator, copper: bool) -> Layer:
    """Struck metal under a random lamp, from mint bright to nearly black."""
    relief = blur(_relief(rng), rng.uniform(0.5, 1.2))
    slope_y, slope_x = np.gradient(relief)
    lamp = heading(rng)
    lit = slope_x * lamp[0] + slope_y * lamp[1]
    steep = np.hypot(slope_x, slope_y)
    shine = rng.uniform(0.15, 1) ** 1.3
    shade = shine * (lit * rng.uniform(0, 2.6) + steep * rng.uniform(-2.6, 2) + relief * rng.normal(0, 0.22))
    shade += clouds(rng, SIZE, rng.integers(3, 9)) * rng.uniform(0, 0.14)
    shade += clouds(rng, SIZE, rng.integers(12, 32)) * rng.uniform(0, 0.2) * shine
    shade += (_X * lamp[0] + _Y * lamp[1]) * rng.uniform(0, 0.35)
    shade += np.cos(2 * _ANGLE + rng.uniform(0, 7)) * _RADIUS * rng.uniform(0, 0.3) * shine
    shade += np.clip((_RADIUS - rng.uniform(0.85, 0.95)) * 12, 0, 1) * rng.uniform(-0.55, 0.2)

    if copper:
        hue = rng.uniform(8, 30) if rng.random() < 0.9 else rng.uniform(28, 38)
        metal = colour(hue, rng.uniform(0.3, 0.78), rng.uniform(0.12, 1.12))
    elif rng.random() < 0.2:  # Toned by age, or mirroring something warm.
        hue = rng.uniform(10, 55)
        metal = colour(hue, rng.uniform(0.1, np.interp(hue, (20, 40), (0.25, 0.5))), rng.uniform(0.13, 0.85))
    else:
        hue = rng.uniform(25, 80) if rng.random() < 0.65 else rng.uniform(0, 360)
        metal = colour(hue, rng.uniform(0, 0.27 if 30 < hue < 60 else 0.12), rng.uniform(0.13, 1.05))
    stain = np.dstack([clouds(rng, SIZE, 4) for _ in range(3)]) * rng.uniform(0, 0.035)
    face = metal * np.exp(shade[..., None] + stain)
    if rng.random() < 0.5:
        spot = np.clip(clouds(rng, SIZE, 3) + 0.5, 0, 2)
        glint = np.clip(lit * 3 + steep + clouds(rng, SIZE, 14) * 0.15, 0, 1) * spot * rng.uniform(0.1, 0.8)
        face += glint[..., None] * (0.6 + 0.4 * metal / metal.max())
    return np.asarray(np.clip(face, 0, 1.25), np.float32)


def litter(rng: Generator) -> tuple[Layer, Layer, float]:
    """Its colours, its cover and half its width in millimetres."""
    cover = np.zeros((SIZE, SIZE), np.float32)
    choice = rng.random()
    if choice < 0.4:  # A ring or a washer.
        cover[(_RADIUS < 0.98) & (rng.uniform(0.6, 0.87) < _RADIUS)] = 1
        metal = colour(45, rng.uniform(0, 0.75), rng.uniform(0.4, 1))
        sheen = clouds(rng, SIZE, 7) * rng.uniform(0, 0.3)
        return metal * np.exp(sheen)[..., None], cover, rng.uniform(8, 12.5)
    if choice < 0.52:  # A plastic counter.
        cover[_RADIUS < 0.98] = 1
        plastic = colour(rng.uniform(75, 335), rng.uniform(0.55, 1), rng.uniform(0.45, 1))
        return plastic * np.exp(clouds(rng, SIZE, 4) * 0.06)[..., None], cover, rng.uniform(7, 14)
    if choice < 0.58:  # A coin far too large.
        cover[_RADIUS < 0.98] = 1
        return coin_face(rng, copper=rng.random() < 0.3), cover, rng.uniform(15, 20)
    waist = rng.uniform(0.25, 0.6)
    if choice < 0.76:  # A sweet in a twisted wrapper.
        cover[np.hypot(_X / 0.6, _Y / min(waist, 0.42)) < 1] = 1
        cover[(abs(_Y) < (abs(_X) - 0.3) * 0.6) & (_RADIUS < 0.98)] = 1
    else:  # Crumpled foil or paper.
        angles = np.sort(rng.uniform(0, 2 * np.pi, rng.integers(5, 13)))
        reach = rng.uniform(0.65, 1, len(angles))
        outline = np.column_stack([np.cos(angles) * reach, np.sin(angles) * reach * (waist + 0.3)])
        cv2.fillPoly(cover, [((outline + 1) * SIZE / 2).astype(np.int32)], (1,))
    printed = clouds(rng, SIZE, rng.integers(2, 9), rng.integers(1, 9))[..., None] > rng.uniform(0, 2)
    creases = np.round(clouds(rng, SIZE, rng.integers(5, 14)) * 1.5) * rng.uniform(0, 0.2)
    foil = np.where(printed, any_colour(rng), any_colour(rng)) * np.exp(creases)[..., None]
    return np.asarray(foil, np.float32), cover, rng.uniform(11, 24)


def _relief(rng: Generator) -> Layer:
    relief = np.zeros((SIZE, SIZE), np.float32)
    choice = rng.random()
    if choice < 0.5:  # A head and shoulders.
        lumpy = clouds(rng, SIZE, 8) * 0.1
        head = np.hypot(_X / rng.uniform(0.3, 0.55), (_Y + 0.12) / rng.uniform(0.42, 0.62)) + lumpy < 1
        bust = np.hypot(_X / rng.uniform(0.2, 0.65), (_Y - 0.6) / 0.3) + lumpy < 1
        relief += (head | bust) * (0.9 + clouds(rng, SIZE, 13) * 0.25)
    elif choice < 0.75:  # A colonnade or a shield.
        block = (abs(_X) < rng.uniform(0.4, 0.75)) & (abs(_Y) < rng.uniform(0.22, 0.55))
        relief += block * (0.7 + 0.5 * np.sin(_X * rng.uniform(20, 50)) * (abs(_Y) < 0.25))
    elif choice < 0.9:  # Foliage.
        relief += (clouds(rng, SIZE, 16, 7) > 0.2) * (_RADIUS < 0.62)
    else:
        cv2.putText(relief, lettering(rng, 2), (12, 42), cv2.FONT_HERSHEY_DUPLEX, 1, (1,), 2)
    legend = (abs(_RADIUS - 0.76) < 0.07) & (clouds(rng, SIZE, 3) > -0.5)
    relief += legend * (clouds(rng, SIZE, 30) > 0) * 0.7
    relief += (rng.uniform(0.86, 0.93) < _RADIUS) * (_RADIUS < 0.985) * rng.uniform(0.4, 1.3)
    return relief
