"""Which card a coin counts for, and roughly where it lies, from the tiles that carry it."""

from collections.abc import Collection

from tosstable.config import MatSettings
from tosstable.sensors.grid.pressure.things import Thing, touching
from tosstable_scoring.landing import Landing, Point
from tosstable_scoring.slots import Slot

# A coin that leans on a card's edge gives it half its weight or more. Far less may be a crumb's doing.
_LEAST_LEANING_SHARE = 0.15
_LIGHTER_WINS_BELOW = 0.8
_ASIDE = 4.0
_SPOTS = [(0, 0), (-1, -1), (1, 1), (1, -1), (-1, 1), (0, -1), (0, 1), (-1, 0), (1, 0)]


def call_coin(coin: Thing, cards: Collection[Slot], dead: Collection[Slot]) -> Landing[Slot]:
    """Every split between cards is a close call: weight says little about area."""
    carriers = [(slot, grams / coin.grams) for slot, grams in coin.load if slot in cards]
    calls: list[Slot | None] = [slot for slot, _ in carriers]
    if len(coin.load) == len(carriers) == 2 and carriers[0][1] < _LIGHTER_WINS_BELOW:
        # It leans on the higher edge, which carries most of it, and lies mostly over the lower tile.
        calls.reverse()
    if not carriers or carriers[0][1] < _LEAST_LEANING_SHARE:
        calls.append(None)
    if not coin.whole:
        calls += [slot for slot in dead if slot in cards and touching(slot, coin.tile)]
    if len({slot.row for slot, _ in coin.load}) > 1 and len({slot.column for slot, _ in coin.load}) > 1:
        # At a corner it overlaps all four tiles, and may rest on two.
        calls += [slot for slot in cards if all(touching(slot, tile) for tile, _ in coin.load)]
    on, *rivals = dict.fromkeys([*calls, *(slot if slot in cards else None for slot in coin.rivals)])
    alone = coin.whole and len(coin.load) == 1
    overlapped = [slot for slot in calls if slot in dict(carriers)]
    shares = {slot: 1.0 if alone else 1 / max(2, len(carriers)) for slot in overlapped if slot is not None}
    return Landing(on, tuple(shares.items()), tuple(rivals), on is not None if alone else None)


def place(thing: Thing, taken: Collection[Point], mat: MatSettings) -> Point:
    """The middle of its tile, or of the seam that it lies across, moved aside if that spot is taken."""
    xs, ys = zip(*(mat.centre(slot) for slot, _ in thing.load), strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    across = mat.pitch[0] / 3.2 if min(xs) == max(xs) else _ASIDE
    down = mat.pitch[1] / 3.2 if min(ys) == max(ys) else _ASIDE
    spots = (
        (round(x + right * across / ring, 1), round(y + below * down / ring, 1))
        for ring in (1, 2, 3)
        for right, below in _SPOTS
    )
    return next((spot for spot in spots if spot not in taken), (x, y))
