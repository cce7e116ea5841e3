"""Asks the players for a card. King Lear needs its suit, as well as its rank and colour."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tosstable.messages.screen import MapCell, Screen, SlotMap
from tosstable.messages.snapshot import Question, Step
from tosstable.play.prompt import Action, Prompt
from tosstable.play.referees.face_question import FaceQuestion
from tosstable.play.referees.king_lear.wording import suit_name
from tosstable_scoring.cards import Card, Suit
from tosstable_scoring.pennies_and_dimes.pieces import Face, Suitless
from tosstable_scoring.slots import Grid, Slot


class CardQuestion:
    def __init__(self, slot: Slot, guesses: Sequence[Card], answer: Callable[[Card | None], None]) -> None:
        """An answer of None means that there is no card."""
        self._slot, self._answer = slot, answer
        self._face = FaceQuestion(slot, guesses, self._hear)
        self._suitless: Suitless | None = None

    def prompt(self, grid: Grid, leave: Action | None = None) -> Prompt:
        if self._suitless:
            return self._suit(self._suitless)
        slots = SlotMap(grid, (MapCell(self._slot, marked=True),))
        prompt = self._face.prompt(Step.PLAY, slots, leave)
        if prompt.flip:
            return prompt
        screen = replace(prompt.screen, lines=(*prompt.screen.lines[1:], "FLIP: no card"))
        return replace(prompt, screen=screen, flip=partial(self._answer, None))

    def _suit(self, face: Suitless) -> Prompt:
        one, other = (Card(face.rank, suit) for suit in Suit if suit.colour is face.colour)
        lines = (f"The {face.symbol} in {self._slot}", f"OK: {suit_name(one)}", f"CHANGE: {suit_name(other)}")
        screen = Screen("WHICH SUIT?", lines)
        asking = Question("suit", str(self._slot), (str(one), str(other)))
        ok, change = partial(self._answer, one), partial(self._answer, other)
        return Prompt(Step.PLAY, screen, ok, change, undo=self._back, asking=asking)

    def _hear(self, face: Face) -> None:
        if isinstance(face, Card):
            self._answer(face)
        else:
            self._suitless = face

    def _back(self) -> None:
        self._suitless = None
