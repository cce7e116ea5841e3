"""The moves of Pennies and Dimes. Each prints as its line in a record."""

from dataclasses import dataclass

from tosstable_scoring.cards import Card, Colour
from tosstable_scoring.pennies_and_dimes.pieces import Face, Option, Place
from tosstable_scoring.slots import Grid, Slot


@dataclass(frozen=True)
class UseOption:
    option: Option

    def __str__(self) -> str:
        return f"option {self.option}"


@dataclass(frozen=True)
class UseGrid:
    grid: Grid

    def __str__(self) -> str:
        return f"grid {self.grid.columns} {self.grid.rows}"


@dataclass(frozen=True)
class AllowChallenges:
    each: int

    def __str__(self) -> str:
        return f"challenges {self.each}"


@dataclass(frozen=True)
class Deal:
    deck: tuple[Card, ...]

    def __str__(self) -> str:
        return " ".join(map(str, ("deck", *self.deck)))


@dataclass(frozen=True)
class First:
    player: Colour

    def __str__(self) -> str:
        return f"first {self.player}"


@dataclass(frozen=True)
class Discard:
    player: Colour
    cards: tuple[Card, Card]

    def __str__(self) -> str:
        return f"{self.player} discard {self.cards[0]} {self.cards[1]}"


@dataclass(frozen=True)
class Redraw:
    player: Colour
    card: Card | None = None

    def __str__(self) -> str:
        return f"{self.player} redraw {self.card or '?'}"


@dataclass(frozen=True)
class Refund:
    """A table counted a redraw that never happened."""

    player: Colour

    def __str__(self) -> str:
        return f"{self.player} refund"


@dataclass(frozen=True)
class Trade:
    player: Colour
    gives: Card
    gets: Card

    def __str__(self) -> str:
        return f"{self.player} trade {self.gives} {self.gets}"


@dataclass(frozen=True)
class Lay:
    player: Colour
    face: Face | None
    slot: Slot

    def __str__(self) -> str:
        return f"{self.player} lay {self.face or '?'} {self.slot}"


@dataclass(frozen=True)
class NameFace:
    slot: Slot
    face: Face | None

    def __str__(self) -> str:
        return f"face {self.slot} {self.face or '?'}"


@dataclass(frozen=True)
class Toss:
    player: Colour
    place: Place

    def __str__(self) -> str:
        return f"{self.player} toss {_place(self.place)}"


@dataclass(frozen=True)
class Knock:
    coin: int
    place: Place

    def __str__(self) -> str:
        return f"knock {self.coin} {_place(self.place)}"


@dataclass(frozen=True)
class Agree:
    """Both players confirm or correct a call."""

    coin: int
    on: Slot | None

    def __str__(self) -> str:
        return f"agree {self.coin} {self.on or 'miss'}"


@dataclass(frozen=True)
class Remove:
    """The coin was never thrown, so its owner gets it back."""

    coin: int

    def __str__(self) -> str:
        return f"remove {self.coin}"


@dataclass(frozen=True)
class Challenge:
    player: Colour
    flip_winner: Colour

    def __str__(self) -> str:
        return f"{self.player} challenge flip {self.flip_winner}"


@dataclass(frozen=True)
class CallThrow:
    player: Colour
    stands: bool

    def __str__(self) -> str:
        return f"{self.player} call {'stands' if self.stands else 'again'}"


@dataclass(frozen=True)
class Dispute:
    coin: int
    flip_winner: Colour

    def __str__(self) -> str:
        return f"dispute {self.coin} flip {self.flip_winner}"


@dataclass(frozen=True)
class CallLanding:
    player: Colour
    on: Slot | None

    def __str__(self) -> str:
        return f"{self.player} call {self.on or 'miss'}"


@dataclass(frozen=True)
class Lock:
    def __str__(self) -> str:
        return "lock"


@dataclass(frozen=True)
class Reveal:
    face: Face

    def __str__(self) -> str:
        return f"reveal {self.face}"


SetUpMove = UseOption | UseGrid | AllowChallenges | Deal | First
CardMove = Discard | Redraw | Refund | Trade | Lay | NameFace | Reveal
CoinMove = Toss | Knock | Agree | Remove | Challenge | CallThrow | Dispute | CallLanding | Lock
Move = SetUpMove | CardMove | CoinMove


def _place(place: Place) -> str:
    words = [str(place.on or "miss")]
    words += [f"or {rival or 'miss'}" for rival in place.rivals]
    if place.at is not None:
        words.append(f"at {round(place.at[0], 2):g} {round(place.at[1], 2):g}")
    words += [f"covers {slot} {share}%" for slot, share in place.shares]
    return " ".join([*words, "gone"] if place.gone else words)
