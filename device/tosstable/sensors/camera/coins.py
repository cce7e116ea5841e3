"""Find the pennies and dimes in a picture, and say which card each is on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

import cv2
import numpy as np

from tosstable.config import CoinKind, Settings
from tosstable.sensors.camera.plane import Picture, Plane, Points
from tosstable_scoring.landing import Key, Landing, Point, judge_landing

_SCALE = 2.0


@dataclass(frozen=True, eq=False)
class View(Generic[Key]):
    picture: Picture
    plane: Plane
    cards: Mapping[Key, Points]
    edge_doubt: float = 0.1
    on_mat: bool = True


@dataclass(frozen=True)
class FoundCoin(Generic[Key]):
    kind: CoinKind
    kind_sure: bool
    top: Point
    at: Point
    doubt: float
    landing: Landing[Key]


@dataclass(frozen=True)
class Findings(Generic[Key]):
    coins: tuple[FoundCoin[Key], ...]
    litter: tuple[Point, ...]


def find_coins(now: View[Key], before: View[Key] | None, settings: Settings) -> Findings[Key]:
    size = np.array(settings.mat.size)
    top = _from_above(now, size)
    grey = cv2.medianBlur(cv2.cvtColor(top, cv2.COLOR_BGR2GRAY), 3)
    change = None
    if before is not None:
        change = cv2.GaussianBlur(cv2.absdiff(top, _from_above(before, size)), (5, 5), 0).max(axis=2)
        grey = change
    circles = cv2.HoughCircles(
        grey,
        cv2.HOUGH_GRADIENT,
        1,
        20,
        param1=60,
        param2=22 if change is None else 12,
        minRadius=17,
        maxRadius=20,
    )
    cards = {key: [(x, y) for x, y in corners] for key, corners in now.cards.items()}
    coins = []
    for x, y, _ in [] if circles is None else circles[0]:
        inside = np.s_[max(int(y) - 11, 0) : int(y) + 12, max(int(x) - 11, 0) : int(x) + 12]
        if change is not None and (change[inside] > 12).mean() < 0.75:
            continue
        blue, _, red = top[inside].mean(axis=(0, 1))
        kind = CoinKind.PENNY if red > 1.4 * blue else CoinKind.DIME
        at = (float(x / _SCALE - size[0] / 2), float(y / _SCALE - size[1] / 2))
        px = now.plane.to_pixels(at)[0]
        landing = judge_landing(at, settings.coins.radius(kind), cards, 0.8)
        coins.append(FoundCoin(kind, True, (float(px[0]), float(px[1])), at, 0.4, landing))
    return Findings(tuple(coins), ())


def _from_above(view: View[Key], size: Points) -> Picture:
    to_mm = np.array([[1 / _SCALE, 0, -size[0] / 2], [0, 1 / _SCALE, -size[1] / 2], [0, 0, 1]])
    shape = (int(size[0] * _SCALE), int(size[1] * _SCALE))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpPerspective(view.picture, view.plane.homography @ to_mm, shape, flags=flags))
