"""The one interface behind which every bot stands."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic

from tosstable_scoring.game import Move, View


class Bot(ABC, Generic[View, Move]):
    """Plays whichever seat it is shown. It is handed views, never a state, so it cannot cheat."""

    def __init__(self, random: Random) -> None:
        self.random = random

    @abstractmethod
    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        """One of the seat's legal `moves`, of which there is at least one."""

    def remember(self, view: View) -> None:
        """Shown the end of each game once, for a bot that learns from one game to the next."""


AnyBot = Bot[Any, Any]


class RandomBot(Bot[View, Move]):
    """Picks uniformly among the legal moves of any game."""

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        return self.random.choice(moves)
