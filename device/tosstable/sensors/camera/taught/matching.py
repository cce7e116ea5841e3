"""Recognises the cards of taught decks, and leaves all others to the networks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tosstable.sensors.camera.face_networks import Chances
from tosstable.sensors.camera.face_odds import FaceOdds
from tosstable.sensors.camera.plane import Picture
from tosstable.sensors.camera.taught.prints import Comparison, Print, thumbnail
from tosstable.sensors.camera.taught.shelf import SIDES, Deck

_LEAST_LIKENESS = 0.35
_LIKENESS_SPREAD = 0.15  # Cards further behind the best at a glance get no closer look.
_CLOSER_LOOKS = (3, 14)
_FOUND = 0.6
_ALL_FOUND = 0.85
_TELLING = 0.25  # A difference in misfit.
_CHANCE_VOTES = 6  # Pixels.
_STEEPNESS = 4


@dataclass(frozen=True, eq=False)
class Match:
    chances: Chances
    """For each of `SIDES`."""
    fit: Comparison


class TaughtCards:
    def __init__(self, decks: Sequence[Deck]) -> None:
        self._canvases = [canvas for deck in decks for canvas in deck]
        thumbnails = np.array([thumbnail(canvas) for canvas in self._canvases])
        both_ways = np.stack([thumbnails, thumbnails[:, ::-1, ::-1]], axis=1)
        self._thumbnails = both_ways.reshape(2 * len(thumbnails), -1)

    def revise(self, odds: FaceOdds, canvas: Picture) -> FaceOdds:
        """`odds` is what the networks make of the canvas."""
        match = self.match(canvas)
        if match is None:
            return odds
        networks = np.append(odds.faces * max(1 - odds.back - odds.strange, 0), odds.back)
        side = match.chances.argmax()
        plain = min(match.fit.found, match.fit.explained) > _ALL_FOUND
        if not plain and networks.max() > 0.9 and match.chances[networks.argmax()] < 0.1:
            # Either a taught card that fools the networks, or another deck's card that resembles it.
            return replace(odds, strange=max(odds.strange, 0.25), back=odds.back * 0.75)
        chances = match.chances * (networks if networks[side] > 0.9 else np.ones_like(networks)) + 1e-9
        chances /= chances.sum()
        not_a_card = min(odds.not_a_card, (1 - match.fit.found) / 2)
        return FaceOdds(chances[:-1] / chances[:-1].sum(), float(chances[-1]), not_a_card)

    def match(self, canvas: Picture) -> Match | None:
        likeness = self._thumbnails @ thumbnail(canvas).ravel()
        order = np.argsort(-likeness)
        if likeness[order[0]] < _LEAST_LIKENESS:
            return None
        count = np.clip((likeness > likeness[order[0]] - _LIKENESS_SPREAD).sum(), *_CLOSER_LOOKS)
        seen = Print(canvas)
        fits = [seen.compare(self._turned(number)) for number in order[:count]]
        best = min(fits, key=lambda fit: fit.misfit.sum())
        if best.found < _FOUND:
            return None
        weights = np.zeros(len(SIDES))
        for number, fit in zip(order[:count], fits, strict=True):
            side = number // 2 % len(SIDES)
            weights[side] = max(weights[side], (_votes(fit, best) / _votes(best, fit)) ** _STEEPNESS)
        return Match(weights / weights.sum(), best)

    def _turned(self, number: int) -> Picture:
        canvas = self._canvases[number // 2]
        return np.ascontiguousarray(canvas[::-1, ::-1]) if number % 2 else canvas


def _votes(one: Comparison, other: Comparison) -> int:
    """The area that fits `one` and not `other`. A coin fits neither, so has no say."""
    return int(((one.misfit < _TELLING) & (other.misfit > one.misfit + _TELLING)).sum()) + _CHANCE_VOTES
