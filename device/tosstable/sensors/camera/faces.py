"""Names the cards in a picture, and says when the players should be asked instead."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from tosstable.sensors.camera.face_crops import upright
from tosstable.sensors.camera.face_networks import Chances, FaceNetworks, Kind
from tosstable.sensors.camera.plane import Picture
from tosstable_scoring.cards import DECK, Card

_SURE = 0.9
_GUESSES = 5


@dataclass(frozen=True)
class FaceReading:
    guesses: tuple[Card, ...]
    """Best first. Empty when face down."""
    face_down: bool
    sure: bool


@dataclass(frozen=True, eq=False)
class FaceOdds:
    """One card's evidence."""

    faces: Chances
    """The chance of each card of `DECK`, if it lies face up."""
    back: float
    not_a_card: float
    """The chance that the quadrilateral is no single whole card."""


class FaceReader:
    def __init__(self, data: Path | None = None) -> None:
        self._networks = FaceNetworks()

    def look(self, picture: Picture, corners_px: ArrayLike) -> FaceOdds:
        """The card may be either way up, and coins may lie on it."""
        seen = self._networks.see(upright(picture, corners_px))
        rank = (seen.index_rank[:, :-1] + 0.002).prod(axis=0) * (seen.whole_rank.mean(axis=0) + 0.01)
        suit = (seen.index_suit[:, :-1] + 0.005).prod(axis=0) * (seen.whole_suit.mean(axis=0) + 0.02)
        faces, kind = np.outer(suit, rank).ravel(), seen.kind.mean(axis=0)
        back = kind[Kind.BACK] / (kind[: Kind.NO_CARD].sum() + 1e-12)
        return FaceOdds(faces / faces.sum(), float(back), float(kind[Kind.NO_CARD]))


def name_faces(odds: Sequence[FaceOdds], taken: Collection[Card] = ()) -> list[FaceReading]:
    readings = []
    for one in odds:
        if one.back > 0.5:
            readings.append(FaceReading((), True, one.back > _SURE))
            continue
        order = [i for i in np.argsort(-one.faces) if DECK[i] not in taken][:_GUESSES]
        readings.append(FaceReading(tuple(DECK[i] for i in order), False, bool(one.faces[order[0]] > _SURE)))
    return readings
