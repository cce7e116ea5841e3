"""Heads and tails."""

from enum import StrEnum


class CoinFace(StrEnum):
    HEADS = "heads"
    TAILS = "tails"

    @property
    def other(self) -> "CoinFace":
        return CoinFace.TAILS if self is CoinFace.HEADS else CoinFace.HEADS

    @property
    def letter(self) -> str:
        return self.name[0]
