"""Cards on any table, without a mat."""

from collections.abc import Sequence

import cv2
import numpy as np

from tosstable.sensors.camera.card_plane import plane_from_cards
from tosstable.sensors.camera.faces import FaceReader
from tosstable.sensors.camera.plane import Picture, Points

__all__ = ["find_loose_cards", "follow_loose_cards", "plane_from_cards"]


def find_loose_cards(picture: Picture, reader: FaceReader) -> list[Points]:
    _, light = cv2.threshold(picture.min(axis=2), 0, 255, cv2.THRESH_OTSU)
    cards = []
    for outline in cv2.findContours(light, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box = cv2.minAreaRect(outline)
        short, long = sorted(box[1])
        if short > 40 and 1.2 < long / short < 1.8 and cv2.contourArea(outline) > 0.85 * short * long:
            cards.append(np.roll(np.asarray(cv2.boxPoints(box), float), int(box[1][0] < box[1][1]), axis=0))
    return cards


def follow_loose_cards(before: Picture, after: Picture, cards_px: Sequence[Points]) -> list[Points]:
    shift, _ = cv2.phaseCorrelate(before[..., 1].astype(np.float32), after[..., 1].astype(np.float32))
    return [card + shift for card in cards_px]
