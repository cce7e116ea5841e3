"""Scenarios in players' actions: only what a person at the table can do and see."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from tosstable.config import CoinKind, Settings
from tosstable.messages.buttons import Press
from tosstable.messages.snapshot import Question, Snapshot, Step
from tosstable_scoring.cards import Card, Colour
from tosstable_scoring.landing import Point, judge_landing
from tosstable_scoring.pennies_and_dimes.state import Board
from tosstable_scoring.slots import Slot

PATIENCE_SECONDS = 8.0
# From the middle slot, in laying order: a full row, then three above and three below.
_LAY_OUT = ((-1, 0), (1, 0), (-2, 0), (2, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1))
_FREE_SPOTS = ((0, 0), (0, 24), (0, -24), (-14, 12), (14, -12), (14, 30), (-14, -30))
_SEEN: dict[str, Callable[[Snapshot], object]] = {
    "step": lambda seen: seen.step,
    "headline": lambda seen: seen.screen.headline,
    "asking": lambda seen: seen.asking and seen.asking.topic,
    "turn": lambda seen: seen.lamp,
    "showing": lambda seen: seen.outcome and tuple(seen.outcome.scores.values()),
    "laid": lambda seen: seen.view and len(seen.view.board.laid),
    "thrown": lambda seen: seen.view and len(seen.view.board.coins),
    "faults": lambda seen: [part for part, _ in seen.faults],
}


class Booth(ABC):
    """Cards are named by face (`7D`), or `hidden`. Slots are named as on the mat (`C3`)."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.slots: dict[str, Slot] = {}
        """Where each card of this scenario was laid."""
        self._coins_on: dict[str, int] = {}

    # What a simulated booth does itself, and a real one asks its tester to do.

    @property
    @abstractmethod
    def snapshot(self) -> Snapshot: ...

    @abstractmethod
    def wait_until(self, done: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> bool:
        """False if the time ran out."""

    @abstractmethod
    def put_card(self, face: Card, slot: Slot, face_up: bool = True, turn: float = 0.0) -> None: ...

    @abstractmethod
    def lift_card(self, slot: Slot) -> None: ...

    @abstractmethod
    def turn_card(self, slot: Slot) -> None:
        """Lift any coins from it, and turn it over."""

    @abstractmethod
    def put_coin(self, kind: CoinKind, at: Point, where: str) -> None:
        """`where` says the place in words: `two-thirds on the 7♦`."""

    @abstractmethod
    def lift_coin(self) -> None:
        """The one that was put down last."""

    @abstractmethod
    def wave_hand(self, seconds: float = 1.0) -> None: ...

    @abstractmethod
    def sweep(self) -> None: ...

    @abstractmethod
    def push(self, press: Press) -> None: ...

    @abstractmethod
    def unplug(self, part: str) -> None:
        """`sensor` or `oled`."""

    @abstractmethod
    def plug_in(self, part: str) -> None: ...

    @abstractmethod
    def cut_power(self) -> None: ...

    @abstractmethod
    def power_on(self) -> None: ...

    # Players' actions

    @property
    def board(self) -> Board:
        board: Board = self.snapshot.view.board
        return board

    def wait(self, seconds: float) -> None:
        self.wait_until(lambda: False, seconds)

    def expect(self, within: float = PATIENCE_SECONDS, **wanted: object) -> None:
        """Wait until the table shows all of: `step`, `headline`, `asking`, `turn`, `showing` (the
        scores), `laid`, `thrown`, `faults`."""

        def seen() -> dict[str, object]:
            return {key: _SEEN[key](self.snapshot) for key in wanted}

        if not self.wait_until(lambda: seen() == wanted, within):
            screen = self.snapshot.screen
            raise AssertionError(f"Expected {wanted}, but saw {seen()} on {screen.headline} {screen.lines}")

    def press(self, *presses: str) -> None:
        """Each press waits for passing notices to go, as a reader would."""
        for press in presses:
            self.wait_until(lambda: not (asking := self.snapshot.asking) or asking.topic != "notice")
            self.push(Press(press.lower()))

    def start(self, hidden: str = "9C") -> None:
        middle = self.settings.mat.grid.middle
        self.slots, self._coins_on = {"hidden": middle, hidden: middle}, {}
        self.put_card(Card.parse(hidden), middle, face_up=False)
        self.expect(step=Step.DEAL)

    def lay(self, face: str, slot: str | Slot) -> None:
        self.slots[face] = Slot.parse(slot) if isinstance(slot, str) else slot
        self.put_card(Card.parse(face), self.slots[face])

    def lay_out(
        self,
        red: Sequence[str] = ("7D", "KH", "2H", "9D", "AH"),
        black: Sequence[str] = ("3S", "QC", "8C", "5S", "JS"),
        hidden: str = "9C",
    ) -> None:
        """Start a game and lay ten cards. The middle row is red[1], red[0], hidden, black[0], black[1]."""
        self.start(hidden)
        middle = self.settings.mat.grid.middle
        faces = [face for pair in zip(red, black, strict=True) for face in pair]
        for count, (face, (across, down)) in enumerate(zip(faces, _LAY_OUT, strict=True), start=1):
            self.lay(face, Slot(middle.column + across, middle.row + down))
            self.expect(laid=count)
            self.answer_faces()
        self.expect(step=Step.TOSS)

    def toss(self, onto: str, by: str | None = None, beside: str | None = None, share: float = 0.5) -> None:
        """Put a coin of the player whose turn it is well inside a card, or with `share` of it on that
        card and the rest towards the card `beside`."""
        kind = CoinKind.thrown_by(Colour(by) if by else self.board.turn or Colour.RED)
        name = "hidden card" if onto == "hidden" else Card.parse(onto).symbol
        if beside:
            other = "hidden card" if beside == "hidden" else Card.parse(beside).symbol
            at = self._straddle(kind, self.slots[onto], self.slots[beside], share)
            self.put_coin(kind, at, f"{share:.0%} on the {name}, the rest towards the {other}")
            return
        count = self._coins_on[onto] = self._coins_on.get(onto, 0) + 1
        (x, y), (dx, dy) = self.settings.mat.centre(self.slots[onto]), _FREE_SPOTS[count - 1]
        self.put_coin(kind, (x + dx, y + dy), f"well inside the {name}, clear of other coins")

    def miss(self, times: int = 1) -> None:
        """Report coins that missed the table."""
        self.wait(2.1)
        for _ in range(times):
            thrown = len(self.board.coins)
            self.press("ok")
            self.expect(thrown=thrown + 1)

    def miss_the_rest(self) -> None:
        self.miss(sum(map(self.board.coins_left, Colour)))

    def finish(self) -> None:
        """Miss the remaining coins, lock, reveal if need be, and name any faces that are asked for."""
        self.miss_the_rest()
        self.expect(headline="ALL AGREED?")
        self.press("ok")
        if self.snapshot.step is Step.REVEAL:
            self.turn_card(self.slots["hidden"])
            if not self.wait_until(lambda: self.snapshot.screen.headline != "REVEAL", 3):
                self.press("ok")
        self.answer_faces()
        self.expect(step=Step.RESULT)

    def answer_faces(self) -> None:
        """Answer truthfully for as long as the table asks about faces."""
        faces = {slot: Card.parse(name) for name, slot in self.slots.items() if name != "hidden"}
        while (asking := self.snapshot.asking) and asking.topic in ("face", "colour", "rank"):
            self.press(press_for_face(asking, faces[Slot.parse(asking.subject)]))

    def clear_table(self) -> None:
        self.slots, self._coins_on = {}, {}
        self.sweep()

    def outline(self, slot: Slot) -> Sequence[Point]:
        return self.settings.mat.card_corners(slot)

    def _straddle(self, kind: CoinKind, slot: Slot, other: Slot, share: float) -> Point:
        """Found by bisection, on the line between the two cards' middles."""
        mat, outlines = self.settings.mat, {slot: self.outline(slot), other: self.outline(other)}
        inside, outside = mat.centre(slot), mat.centre(other)
        for _ in range(20):
            point = ((inside[0] + outside[0]) / 2, (inside[1] + outside[1]) / 2)
            shares = dict(judge_landing(point, self.settings.coins.radius(kind), outlines).shares)
            if shares.get(slot, 0) > share * sum(shares.values()):
                inside = point
            else:
                outside = point
        return inside


def press_for_face(asking: Question, face: Card) -> Press:
    """The truthful answer to a question about a card."""
    truths = {str(face), face.colour.value} | ({face.rank.symbol} if asking.topic == "rank" else set())
    buttons = zip((Press.OK, Press.CHANGE, Press.FLIP), asking.answers, strict=False)
    return next((press for press, answer in buttons if truths & set(answer.split())), Press.CHANGE)
