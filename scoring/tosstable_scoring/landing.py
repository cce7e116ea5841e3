"""Which card a coin is on, by true area, and whether the call could go either way.

Lengths are millimetres on the table. A card's key is whatever the caller names it by.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

import shapely

Point = tuple[float, float]
Key = TypeVar("Key", bound=Hashable)

CORNER_RADIUS = 3.0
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
    middle = shapely.Point(centre)
    outlines = {
        key: _outline(tuple((float(x), float(y)) for x, y in corners), corner_radius)
        for key, corners in cards.items()
        if _is_near(centre, corners, radius + doubt)
    }
    outlines = {key: card for key, card in outlines.items() if card.distance(middle) < radius + doubt}
    shares = _shares(centre, radius, outlines)
    on = shares[0][0] if shares else None

    calls = [key for key, share in shares if math.isclose(share, shares[0][1], abs_tol=1e-9)]
    rivals: list[Key | None] = list(calls)
    plain = len(outlines) == 1 and on is not None and outlines[on].distance(middle) < radius - doubt
    if doubt > 0 and outlines and not plain:
        for dx, dy in _DIRECTIONS:
            shifted = _shares((centre[0] + doubt * dx, centre[1] + doubt * dy), radius, outlines)
            rivals.append(shifted[0][0] if shifted else None)

    centred: bool | None = any(card.contains(middle) for card in outlines.values())
    if any(card.exterior.distance(middle) < doubt for card in outlines.values()):
        centred = None
    return Landing(on, shares, tuple(key for key in dict.fromkeys(rivals) if key != on), centred)


def _is_near(centre: Point, corners: Sequence[Point], reach: float) -> bool:
    return all(
        min(corner[axis] for corner in corners) - reach < centre[axis]
        and centre[axis] < max(corner[axis] for corner in corners) + reach
        for axis in (0, 1)
    )


@lru_cache(maxsize=128)
def _outline(corners: tuple[Point, ...], corner_radius: float) -> shapely.Polygon:
    square = shapely.Polygon(corners)
    return square.buffer(-corner_radius, join_style="mitre").buffer(corner_radius, quad_segs=6)


def _shares(
    centre: Point, radius: float, outlines: Mapping[Key, shapely.Polygon]
) -> tuple[tuple[Key, float], ...]:
    coin = shapely.Point(centre).buffer(radius, quad_segs=24)
    covered = [(key, coin.intersection(card).area / coin.area) for key, card in outlines.items()]
    return tuple(sorted(((key, share) for key, share in covered if share > 0), key=lambda pair: -pair[1]))
