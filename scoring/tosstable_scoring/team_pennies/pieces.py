"""Team Pennies' seats, teams and coins."""

from collections.abc import Mapping
from enum import StrEnum

from tosstable_scoring.coin_faces import CoinFace


class Ring(StrEnum):
    INNER = "inner"
    OUTER = "outer"


class Team(StrEnum):
    ODD = "odd"
    EVEN = "even"

    @property
    def other(self) -> "Team":
        return Team.EVEN if self is Team.ODD else Team.ODD


class Seat(StrEnum):
    P1 = "p1"
    P2 = "p2"
    P3 = "p3"
    P4 = "p4"

    def clockwise(self, steps: int = 1) -> "Seat":
        return _SEATS[(_SEATS.index(self) + steps) % len(_SEATS)]

    @property
    def partner(self) -> "Seat":
        return self.clockwise(2)

    @property
    def opponents(self) -> tuple["Seat", "Seat"]:
        return self.clockwise(1), self.clockwise(3)

    @property
    def team(self) -> Team:
        return Team.ODD if self in (Seat.P1, Seat.P3) else Team.EVEN


_SEATS = tuple(Seat)

Coins = Mapping[Seat, Mapping[Ring, CoinFace]]


def is_perfect(coins: Coins, player: Seat) -> bool:
    return coins[player] == coins[player.partner]


def traded(coins: Coins, player: Seat, ring: Ring, opponent: Seat) -> Coins:
    return {
        **coins,
        player: {**coins[player], ring: coins[opponent][ring]},
        opponent: {**coins[opponent], ring: coins[player][ring]},
    }
