"""Cards on any table, without a mat."""

from tosstable.sensors.camera.faces import FaceReader
from tosstable.sensors.camera.loose.doubts import doubtful_outlines
from tosstable.sensors.camera.loose.following import follow_loose_cards
from tosstable.sensors.camera.loose.perspective import plane_from_cards
from tosstable.sensors.camera.loose.pyramid import Pyramid
from tosstable.sensors.camera.loose.rims import measure_rim
from tosstable.sensors.camera.loose.search import CardSearch
from tosstable.sensors.camera.plane import Picture, Points

__all__ = ["doubtful_outlines", "find_loose_cards", "follow_loose_cards", "plane_from_cards"]


def find_loose_cards(picture: Picture, reader: FaceReader) -> list[Points]:
    """Each card's corners in pixels, from the top of the picture down. Coins may lie on the cards."""
    pyramid = Pyramid(picture)
    cards = [measure_rim(pyramid, card.corners) for card in CardSearch(pyramid, reader).cards()]
    return sorted(cards, key=lambda corners: corners[:, 1].mean())
