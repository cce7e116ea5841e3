"""Turns rough guesses into outlines that lie on real edges, each with a score."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tosstable.sensors.camera.loose.guesses import card_shaped
from tosstable.sensors.camera.loose.printing import print_scores
from tosstable.sensors.camera.loose.pyramid import Pyramid
from tosstable.sensors.camera.loose.quads import Quads, as_quads, distinct, in_order
from tosstable.sensors.camera.loose.snapping import outline_scores, snap
from tosstable.sensors.camera.loose.table import Table
from tosstable.sensors.camera.plane import Points

_FIRST_REACH, _SECOND_REACH = 9, 4  # snapping steps
_STIFFNESS = 0.04
_FAINTEST_OUTLINE = 0.3
_MOST_OUTLINES = 200
_BORDERLESS_PRINT = 0.6  # A back without a margin has nothing but its edges to show.


@dataclass(frozen=True, eq=False)
class Outline:
    corners: Points
    score: float
    """From 0 to 1, by its edges and its print. Most cards get over 0.6."""
    borderless: bool = False


def corners_of(outlines: Iterable[Outline]) -> Quads:
    return as_quads([outline.corners for outline in outlines])


def plausible(quads: Quads) -> Quads:
    """Those that could be a card in perspective, once each."""
    quads = quads[card_shaped(quads)]
    return quads[distinct(quads, 0.04)]


def trace(
    pyramid: Pyramid, quads: Quads, table: Table | None = None, borderless: bool = False
) -> list[Outline]:
    """The clearest edges first. With a `table`, outlines keep the size of its cards."""
    stiffness = _STIFFNESS if table else 0
    quads, edges = snap(pyramid, plausible(quads), _FIRST_REACH, stiffness, margin=not borderless)
    quads = quads[outline_scores(pyramid, quads, edges) > 0.8 * _FAINTEST_OUTLINE]
    quads = plausible(table.squared(quads) if table else in_order(quads))
    quads, edges = snap(pyramid, quads, _SECOND_REACH, stiffness / 2, margin=not borderless)
    scores = outline_scores(pyramid, quads, edges)
    best = np.argsort(-scores)
    best = best[(scores[best] > _FAINTEST_OUTLINE) & card_shaped(quads[best])]
    best = best[distinct(quads[best], 0.03)][:_MOST_OUTLINES]
    quads = quads[best]
    scores = scores[best] * (_BORDERLESS_PRINT if borderless else print_scores(pyramid, quads))
    return [Outline(quad, float(score), borderless) for quad, score in zip(quads, scores, strict=True)]
