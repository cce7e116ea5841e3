"""Remembers each card from when it was laid, and notices when another takes its place."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from tosstable.config import MatSettings
from tosstable.messages.observation import SeenCard
from tosstable.sensors.camera.evidence import card_evidence
from tosstable.sensors.camera.faces import FaceOdds, FaceReader, name_faces
from tosstable.sensors.camera.likeness import Mask, Sight, changed
from tosstable.sensors.camera.plane import Picture, Points
from tosstable.sensors.camera.slot_cards import SlottedCard, find_slotted_cards, follow_cards
from tosstable_scoring.landing import Point

_PATCH = (80, 112)
_RIM = 3  # Pixels of a patch in which a neighbour or the mat may show.
_FEWEST_CHANGES = 5  # Pixels. A 6 and an 8 differ by more in the index alone.
_NUDGE = 0.3  # mm. Less is the scatter of measuring.
_SAME_PLACE = 0.5  # Of a card's width.
_COIN_AND_SHADOW = 16.0  # mm from a coin's middle.
_LITTER_REACH = 26.0
_NO_CARD = 0.5


@dataclass(frozen=True, eq=False)
class KnownCard:
    seen: SeenCard
    place: SlottedCard
    """As last measured. The corners in `seen` move only when the card does."""
    odds: FaceOdds | None = None
    """None: its face was recalled, not read."""
    patch: Picture | None = None
    """As it last looked."""
    hidden: Mask | None = None
    """The part of `patch` that was under coins."""
    identity: object = field(default_factory=object)
    """The same for as long as it is the same card, the same side up."""

    @property
    def may_be_no_card(self) -> bool:
        return self.odds is not None and self.odds.not_a_card > _NO_CARD

    @classmethod
    def recalled(cls, seen: SeenCard) -> "KnownCard":
        return cls(seen, SlottedCard(seen.slot, np.array(seen.corners), seen.crooked, _NUDGE))


def locate_cards(
    sight: Sight, mat: MatSettings, known: Sequence[KnownCard], in_play: bool, search: bool
) -> tuple[list[KnownCard], list[SlottedCard], list[KnownCard]]:
    """Known cards where they lie now, new cards, and known cards that were not found.

    While coins are `in_play` nobody straightens a card, so one that is hit askew keeps its slot.
    Without `search`, the whole mat is searched only if a known card has gone.
    """
    if in_play and not search:
        quick = follow_cards(sight.picture, sight.plane, mat, [card.place for card in known])
        if all(quick):
            return (
                [_moved(card, place, in_play) for card, place in zip(known, quick, strict=True) if place],
                [],
                [],
            )
    fresh = find_slotted_cards(sight.picture, sight.plane, mat)
    places: dict[KnownCard, SlottedCard | None] = {}
    for card in known:
        nearest = min(fresh, key=lambda other: _distance(other, card.place), default=None)
        if nearest and _distance(nearest, card.place) < _SAME_PLACE * mat.card_width:
            fresh.remove(nearest)
            places[card] = nearest
    # Coins can hide a card from the search, but not from a look at where it lay.
    if in_play and (missing := [card for card in known if card not in places]):
        followed = follow_cards(sight.picture, sight.plane, mat, [card.place for card in missing])
        taken = [*fresh, *(place for place in places.values() if place)]
        for card, place in zip(missing, followed, strict=True):
            if place and all(_distance(place, other) >= _SAME_PLACE * mat.card_width for other in taken):
                places[card] = place
    found = [_moved(card, place, in_play) for card, place in places.items() if place]
    return found, fresh, [card for card in known if card not in places]


def read_card(sight: Sight, place: SlottedCard, reader: FaceReader, mat: MatSettings) -> KnownCard:
    odds = reader.look(sight.picture, sight.plane.to_pixels(place.corners))
    evidence = card_evidence(sight, place.corners, mat)
    seen = SeenCard(place.slot, _outline(place.corners), crooked=place.crooked, evidence=evidence)
    return name_cards([KnownCard(seen, place, odds)])[0]


def check_card(
    sight: Sight,
    card: KnownCard,
    coins: Sequence[Point],
    litter: Sequence[Point],
    reader: FaceReader,
    mat: MatSettings,
) -> KnownCard:
    """The same card, or whichever now lies in its place. Only a card that looks different is read again."""
    patch = sight.patch(card.place.corners, _PATCH)
    under_coins = _around(coins, _COIN_AND_SHADOW, card.place.corners)
    hidden = under_coins | _around(litter, _LITTER_REACH, card.place.corners)
    same = replace(card, patch=patch, hidden=under_coins)
    if card.patch is None or card.hidden is None:
        if card.odds is not None:
            return same
        explained = bool(hidden.any())
    else:
        open_to_view = ~(under_coins | card.hidden)
        changes = (changed(patch, card.patch, open_to_view) & open_to_view)[_RIM:-_RIM, _RIM:-_RIM]
        uncovered = card.hidden.any() and not hidden.any()
        if changes.sum() < _FEWEST_CHANGES and not uncovered:
            return same
        explained = not uncovered and (changes & ~hidden[_RIM:-_RIM, _RIM:-_RIM]).sum() < _FEWEST_CHANGES
    other = replace(read_card(sight, card.place, reader, mat), patch=patch, hidden=under_coins)
    if not (card.seen.guesses or card.seen.face_down):
        return other  # It was recalled without a face.
    if other.seen.guesses[:1] == card.seen.guesses[:1]:
        if other.seen.sure and not card.seen.sure:
            return replace(other, identity=card.identity)
        return same
    return same if explained and not other.seen.sure else other


def name_cards(cards: Sequence[KnownCard]) -> list[KnownCard]:
    """All together, since no face occurs twice."""
    taken = [face for card in cards if card.odds is None and card.seen.sure for face in card.seen.guesses[:1]]
    readings = iter(name_faces([card.odds for card in cards if card.odds is not None], taken))
    named = []
    for card in cards:
        if card.odds is not None:
            face = next(readings)
            sure = face.sure and not card.may_be_no_card
            card = replace(
                card, seen=replace(card.seen, guesses=face.guesses, face_down=face.face_down, sure=sure)
            )
        named.append(card)
    return named


def _moved(card: KnownCard, place: SlottedCard, in_play: bool) -> KnownCard:
    corners = min(place.corners, np.roll(place.corners, 2, axis=0), key=lambda each: _gap(each, card.seen))
    place = replace(place, corners=corners)
    if in_play and not card.seen.crooked:
        place = replace(place, slot=card.seen.slot, crooked=False)
    if _gap(corners, card.seen) < _NUDGE:
        return replace(card, place=replace(place, slot=card.seen.slot, crooked=card.seen.crooked))
    seen = replace(card.seen, slot=place.slot, corners=_outline(corners), crooked=place.crooked)
    return replace(card, seen=seen, place=place)


def _gap(corners: Points, seen: SeenCard) -> float:
    return float(np.linalg.norm(corners - seen.corners, axis=1).max())


def _distance(one: SlottedCard, other: SlottedCard) -> float:
    return float(np.linalg.norm((one.corners - other.corners).mean(axis=0)))


def _outline(corners: Points) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in corners.round(2).tolist())


def _around(points: Sequence[Point], reach: float, corners: Points) -> Mask:
    """The pixels of a card's patch that are within `reach` of any of the points."""
    mask = np.zeros(_PATCH[::-1], np.uint8)
    sides = corners[[1, 3]] - corners[0]
    radius = round(reach * _PATCH[0] / float(np.linalg.norm(sides[0])))
    for x, y in (np.reshape(points, (-1, 2)) - corners[0]) @ np.linalg.inv(sides) * _PATCH:
        cv2.circle(mask, (round(x), round(y)), radius, (1,), cv2.FILLED)
    return mask > 0
