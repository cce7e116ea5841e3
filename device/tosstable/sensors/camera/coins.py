"""Find the pennies and dimes in a picture, and say which card each is on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

import numpy as np

from tosstable.config import CoinKind, CoinSettings, Settings
from tosstable.sensors.camera.coin.discs import Disc, distinct, look, look_closely
from tosstable.sensors.camera.coin.network import RADIUS
from tosstable.sensors.camera.coin.overhead import Overhead, View
from tosstable.sensors.camera.coin.parallax import camera_position, footprint
from tosstable.sensors.camera.coin.search import changed_boxes, playing_area, windows_over
from tosstable.sensors.camera.plane import Points
from tosstable_scoring.landing import Key, Landing, Point, judge_landing

__all__ = ["Findings", "FoundCoin", "View", "find_coins"]

_SIGMAS = 2.5  # A call is close when an error of this many sigmas would change it.
_ALIKE = 1.15  # Coins whose sizes differ by less are found in one search.
_SIZE_DOUBT = 0.025  # One sigma, as a share of the radius.
_OTHER_COIN = 0.11  # A share of the radius. A nickel is 0.18 larger than a dime.
_PARALLAX_DOUBT = 0.12  # A share of the correction.
# Log odds.
_MAYBE = 0.0
_SURE = 2.0
_PLAIN = 4.0


@dataclass(frozen=True)
class FoundCoin(Generic[Key]):
    kind: CoinKind
    kind_sure: bool
    top: Point
    """The middle of its top face, in pixels."""
    at: Point
    """The middle of its footprint, in mm."""
    doubt: float
    """Of `at`: one sigma each way, in mm."""
    landing: Landing[Key]


@dataclass(frozen=True)
class Findings(Generic[Key]):
    coins: tuple[FoundCoin[Key], ...]
    litter: tuple[Point, ...]
    """In mm."""


def find_coins(now: View[Key], before: View[Key] | None, settings: Settings) -> Findings[Key]:
    """`before` shows the same cards without coins: what lies in both pictures is taken for print."""
    scales = _scales(settings.coins)
    overhead = Overhead(now, before, settings.mat, max(scales))
    area = playing_area(now, settings.mat)
    boxes = changed_boxes(overhead, area, max(scales)) if now.on_mat and before else [area]
    seen: list[Disc] = []
    litter: list[Points] = []
    for window in (window for scale in scales for box in boxes for window in windows_over(box, scale)):
        discs, things = look(overhead, window)
        seen += discs
        litter += things

    def second_look(disc: Disc) -> Disc:
        return look_closely(overhead, disc, min(scales, key=lambda scale: abs(disc.radius * scale - RADIUS)))

    discs = distinct(second_look(disc) for disc in distinct(seen))
    discs = [disc for disc in discs if disc.coin > _MAYBE and _in_picture(disc.top, now)]
    coins = []
    for disc in discs:
        if _misfit(disc, settings.coins) < _OTHER_COIN:
            coins.append(_judge(disc, discs, now, settings.coins))
        else:
            litter.append(disc.top)
    return Findings(tuple(coins), _apart(litter, [coin.at for coin in coins], RADIUS / min(scales)))


def _scales(sizes: CoinSettings) -> list[float]:
    """The pixels a millimetre at which the game's coins are the size that the network knows."""
    small, large = sorted(sizes.radius(kind) for kind in CoinKind)
    return [2 * RADIUS / (small + large)] if large < small * _ALIKE else [RADIUS / small, RADIUS / large]


def _in_picture(at: Points, view: View[Key]) -> bool:
    pixel = view.plane.to_pixels(at)[0]
    return bool(((pixel >= 0) & (pixel < view.plane.size)).all())


def _penny_odds(disc: Disc, sizes: CoinSettings) -> float:
    penny, dime = (math.log(disc.radius / sizes.radius(kind)) for kind in (CoinKind.PENNY, CoinKind.DIME))
    return disc.copper + float(np.clip((dime**2 - penny**2) / (2 * _SIZE_DOUBT**2), -_PLAIN, _PLAIN)) / 2


def _kind(disc: Disc, sizes: CoinSettings) -> CoinKind:
    return CoinKind.PENNY if _penny_odds(disc, sizes) > 0 else CoinKind.DIME


def _misfit(disc: Disc, sizes: CoinSettings) -> float:
    radius = sizes.radius(_kind(disc, sizes))
    return (abs(disc.radius - radius) - disc.doubt) / radius


def _judge(disc: Disc, discs: Sequence[Disc], view: View[Key], sizes: CoinSettings) -> FoundCoin[Key]:
    kind = _kind(disc, sizes)
    radius = sizes.radius(kind)
    lifted = any(
        other.upper < disc.upper and math.dist(other.top, disc.top) < 0.9 * (other.radius + radius)
        for other in discs
    )
    height = sizes.thickness(kind) * (1 + lifted)
    x, y = footprint(disc.top, height, camera_position(view.plane, view.camera_height)).tolist()
    doubt = math.hypot(disc.doubt, _PARALLAX_DOUBT * math.dist(disc.top, (x, y)))
    cards = {key: corners.tolist() for key, corners in view.cards.items()}
    landing = judge_landing((x, y), radius, cards, _SIGMAS * math.hypot(doubt, view.edge_doubt))
    if disc.coin < _SURE and landing.on is not None and None not in landing.rivals:
        landing = replace(landing, rivals=(*landing.rivals, None))  # It may be no coin at all.
    column, row = view.plane.to_pixels(disc.top)[0].tolist()
    return FoundCoin(kind, abs(_penny_odds(disc, sizes)) > _SURE, (column, row), (x, y), doubt, landing)


def _apart(litter: Sequence[Points], coins: Sequence[Point], radius: float) -> tuple[Point, ...]:
    """Each piece once, and none that is really a coin."""
    kept: list[Point] = []
    for x, y in litter:
        if all(math.dist((x, y), coin) > radius for coin in coins) and all(
            math.dist((x, y), other) > 2 * radius for other in kept
        ):
            kept.append((float(x), float(y)))
    return tuple(kept)
