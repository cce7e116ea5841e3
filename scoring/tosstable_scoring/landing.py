"""Which card a coin is on, by true area, and whether the call could go either way.

Lengths are millimetres on the table. A card's key is whatever the caller names it by.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, TypeVar

import shapely

Point = tuple[float, float]
Key = TypeVar("Key", bound=Hashable)

CORNER_RADIUS = 3.0
_CIRCLE = shapely.get_coordinates(shapely.Point(0, 0).buffer(1, quad_segs=24))
_DIRECTIONS = [(math.cos(step * math.pi / 6), math.sin(step * math.pi / 6)) for step in range(12)]


@dataclass(frozen=True)
class Landing(Generic[Key]):
    """Where a coin lies. A key of None is the bare table."""

    on: Key | None
    shares: tuple[tuple[Key, float], ...] = ()
    """The fraction of the coin on each card that it overlaps, largest first."""
    rivals: tuple[Key | None, ...] = ()
    """Other calls that the measurement's doubt allows."""
    centred: bool | None = None
    """Whether the coin's centre is on a card, for `centre-on-card`. None: cannot tell."""

    @property
    def share(self) -> float:
        return dict(self.shares).get(self.on, 0.0) if self.on is not None else 0.0

    @property
    def close_call(self) -> bool:
        return bool(self.rivals)

    def with_rivals(self, *calls: Key | None) -> "Landing[Key]":
        rivals = dict.fromkeys(call for call in (*self.rivals, *calls) if call != self.on)
        return replace(self, rivals=tuple(rivals))


def judge_landing(
    centre: Point,
    radius: float,
    cards: Mapping[Key, Sequence[Point]],
    doubt: float = 0.0,
    corner_radius: float = CORNER_RADIUS,
) -> Landing[Key]:
    """Give the coin to the card that it covers most. Any overlap beats bare table.

    `cards` holds each card's four corners, as if they were not rounded. The call is close when
    shifting the coin by up to `doubt` would change it.
    """
    reach = radius + doubt
    depths = {
        key: _depth(centre, corners) for key, corners in cards.items() if _is_near(centre, corners, reach)
    }
    near = [key for key, depth in depths.items() if depth > -reach]
    if not near:
        return Landing(None, centred=False)
    if len(near) == 1 and depths[near[0]] > max(reach, corner_radius + doubt):
        return Landing(near[0], ((near[0], 1.0),), centred=True)

    middle = shapely.Point(centre)
    outlines = {
        key: _outline(tuple((float(x), float(y)) for x, y in cards[key]), corner_radius) for key in near
    }
    outlines = {key: card for key, card in outlines.items() if card.distance(middle) < reach}
    shares = _shares(centre, radius, outlines)
    on = shares[0][0] if shares else None

    calls = [key for key, share in shares if math.isclose(share, shares[0][1], abs_tol=1e-9)]
    rivals: list[Key | None] = list(calls)
    plain = len(outlines) == 1 and on is not None and outlines[on].distance(middle) < radius - doubt
    # A shift moves at most this share of the coin from one card to another.
    most_moved = 2 * doubt / (math.pi * radius)
    first, second = [*(share for _, share in shares), 0.0, 0.0][:2]
    if doubt > 0 and outlines and not plain and first - second <= 2 * most_moved:
        for dx, dy in _DIRECTIONS:
            shifted = _shares((centre[0] + doubt * dx, centre[1] + doubt * dy), radius, outlines)
            rivals.append(shifted[0][0] if shifted else None)

    centred: bool | None = any(card.contains(middle) for card in outlines.values())
    if any(card.exterior.distance(middle) < doubt for card in outlines.values()):
        centred = None
    return Landing(on, shares, tuple(key for key in dict.fromkeys(rivals) if key != on), centred)


def _is_near(centre: Point, corners: Sequence[Point], reach: float) -> bool:
    xs, ys = zip(*corners, strict=True)
    return min(xs) - reach < centre[0] < max(xs) + reach and min(ys) - reach < centre[1] < max(ys) + reach


def _depth(centre: Point, corners: Sequence[Point]) -> float:
    """How far inside the nearest side's line the point is. Negative: outside."""
    x, y = centre
    lefts = [
        ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / (math.hypot(bx - ax, by - ay) or 1)
        for (ax, ay), (bx, by) in zip(corners, [*corners[1:], corners[0]], strict=True)
    ]
    return max(min(lefts), -max(lefts))  # Corners may run either way round.


@lru_cache(maxsize=128)
def _outline(corners: tuple[Point, ...], corner_radius: float) -> shapely.Polygon:
    square = shapely.Polygon(corners)
    return square.buffer(-corner_radius, join_style="mitre").buffer(corner_radius, quad_segs=6)


def _shares(
    centre: Point, radius: float, outlines: Mapping[Key, shapely.Polygon]
) -> tuple[tuple[Key, float], ...]:
    coin = shapely.polygons(_CIRCLE * radius + centre)
    covered = [(key, coin.intersection(card).area / coin.area) for key, card in outlines.items()]
    return tuple(sorted(((key, share) for key, share in covered if share > 0), key=lambda pair: -pair[1]))
