"""What lies on the tiles, known by the weight that it brought."""

from dataclasses import dataclass
from typing import Literal

from tosstable.config import CoinKind
from tosstable_scoring.landing import Point
from tosstable_scoring.slots import Slot

Load = tuple[tuple[Slot, float], ...]
"""Grams on each tile: heaviest first, or a card's own tile first."""


@dataclass(frozen=True)
class Thing:
    what: Literal["card", "coin", "litter"]
    load: Load
    kind: CoinKind = CoinKind.PENNY
    kind_sure: bool = False
    whole: bool = True
    """False: some of a coin's weight is on the surround or a dead cell, or a card's slot is in doubt."""
    rivals: tuple[Slot | None, ...] = ()
    """Where it would be if the change that brought it were explained another way."""
    at: Point = (0.0, 0.0)

    @property
    def tile(self) -> Slot:
        return self.load[0][0]

    @property
    def grams(self) -> float:
        return sum(grams for _, grams in self.load)


def heaviest_first(grams: dict[Slot, float]) -> Load:
    return tuple(sorted(grams.items(), key=lambda pair: -pair[1]))


def touching(first: Slot, second: Slot) -> bool:
    """By a side or a corner."""
    return abs(first.column - second.column) <= 1 and abs(first.row - second.row) <= 1
