"""What a guided run counts, and how far each count can be trusted."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import NormalDist, median
from typing import Any

from tosstable_scoring.slots import Slot

CONFIDENCE = 0.95


@dataclass
class Calls:
    """Each coin or card is one of these. `right` and `wrong` are what the table decided unaided."""

    right: int = 0
    asked: int = 0
    wrong: int = 0

    @property
    def total(self) -> int:
        return self.right + self.asked + self.wrong


@dataclass
class Figures:
    games: int = 0
    spoiled: list[str] = field(default_factory=list)
    """Why each game that was begun could not be judged."""
    coins: Calls = field(default_factory=Calls)
    missed: int = 0
    """Of the coins, those that the tester saw on no card."""
    faces: Calls = field(default_factory=Calls)
    delays_ms: list[int] = field(default_factory=list)
    untimed: int = 0
    reactions_ms: list[int] = field(default_factory=list)

    def judge(self, truths: Sequence[Slot | None], calls: Sequence[Slot | None], asked: int) -> None:
        """One game's coins, by where they ended. A wrong call is never put down to a question."""
        wrong = (Counter(truths) - Counter(calls)).total()
        asked = min(asked, len(truths) - wrong)
        self.coins.wrong += wrong
        self.coins.asked += asked
        self.coins.right += len(truths) - wrong - asked
        self.missed += truths.count(None)
        self.games += 1


def share_interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's, which holds at none and at all."""
    z, share = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), count / total
    middle = share + z**2 / (2 * total)
    reach = z * math.sqrt(share * (1 - share) / total + z**2 / (4 * total**2))
    scale = 1 + z**2 / total
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)


def median_interval(values: Sequence[int]) -> tuple[int, int] | None:
    """From the ranks alone, so it assumes no shape. None for fewer than six values."""
    ordered, count = sorted(values), len(values)
    rank, outside = 0, 0
    while 2 * (outside := outside + math.comb(count, rank)) / 2**count <= 1 - CONFIDENCE:
        rank += 1
    return (ordered[rank - 1], ordered[-rank]) if rank else None


def summarise_calls(calls: Calls) -> dict[str, Any] | None:
    if not calls.total:
        return None
    shares = {
        name: {"count": count, "interval": [round(end, 4) for end in share_interval(count, calls.total)]}
        for name, count in vars(calls).items()
    }
    return {"total": calls.total, **shares}


def summarise_times(values: Sequence[int]) -> dict[str, Any] | None:
    if not values:
        return None
    return {
        "median": round(median(values)),
        "interval": median_interval(values),
        "longest": max(values),
        "values": list(values),
    }
