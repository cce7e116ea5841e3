"""Which of the mat's slots hold a card, and where each card lies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tosstable.config import MatSettings
from tosstable.sensors.camera.plane import Picture, Plane, Points
from tosstable.sensors.camera.profiles import read_points
from tosstable_scoring.slots import Slot


@dataclass(frozen=True, eq=False)
class SlottedCard:
    slot: Slot
    corners: Points
    crooked: bool
    doubt: float


def find_slotted_cards(picture: Picture, plane: Plane, mat: MatSettings) -> list[SlottedCard]:
    spread = np.mgrid[-25:26:5, -35:36:5].reshape(2, -1).T
    cards = []
    for slot in mat.grid.slots:
        blue, green, red = read_points(picture, plane, spread + np.array(mat.centre(slot))).T
        if np.mean(green < 0.62 * (red + blue)) > 0.8:
            cards.append(SlottedCard(slot, np.array(mat.card_corners(slot)), False, 1.0))
    return cards


def follow_cards(
    picture: Picture, plane: Plane, mat: MatSettings, cards: Sequence[SlottedCard]
) -> list[SlottedCard | None]:
    found = {card.slot: card for card in find_slotted_cards(picture, plane, mat)}
    return [found.get(card.slot) for card in cards]
