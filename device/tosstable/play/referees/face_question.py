"""Asks the players for a card's face: the sensor's guesses first, then colour and rank."""

from collections.abc import Callable, Sequence
from functools import partial

from tosstable.messages.screen import Screen, SlotMap
from tosstable.messages.snapshot import Question, Step
from tosstable.play.prompt import Action, Prompt
from tosstable_scoring.cards import Card, Colour, Rank
from tosstable_scoring.pennies_and_dimes.pieces import Face, Suitless
from tosstable_scoring.slots import Slot

_GUESSES_OFFERED = 2
_RANKS = (*(rank for rank in Rank if rank is not Rank.ACE), Rank.ACE)
# Three buttons reach any of 13 ranks in two or three presses, 2.5 on average: no split does better.
_SPLITS = {13: (3, 8), 5: (1, 2), 3: (1, 2)}


class FaceQuestion:
    def __init__(self, slot: Slot, guesses: Sequence[Card], answer: Callable[[Face], None]) -> None:
        self.slot = slot
        self.guesses = tuple(guesses)
        self._answer = answer
        self._refused = 0
        self._colour: Colour | None = None
        self._narrowed: list[tuple[Rank, ...]] = []

    @property
    def begun(self) -> bool:
        return bool(self._refused or self._colour)

    def prompt(self, step: Step, slots: SlotMap, leave: Action | None = None) -> Prompt:
        """Holding CHANGE goes back one press, and from the first screen does `leave`."""
        back, subject = self._back if self.begun else leave, str(self.slot)
        if self._refused < len(self.guesses[:_GUESSES_OFFERED]):
            guess = self.guesses[self._refused]
            screen = Screen(
                f"IS IT {guess.symbol}?", (f"Card in {self.slot}", "OK: yes", "CHANGE: no"), slots
            )
            asking = Question("face", subject, (str(guess),))
            return Prompt(step, screen, partial(self._answer, guess), self._refuse, None, back, asking)
        if self._colour is None:
            screen = Screen("COLOUR?", (f"Card in {self.slot}", "OK     red", "CHANGE black"), slots)
            red, black = (partial(self._pick_colour, colour) for colour in Colour)
            return Prompt(step, screen, red, black, None, back, Question("colour", subject, tuple(Colour)))
        ranks = self._narrowed[-1] if self._narrowed else _RANKS
        first, second = _SPLITS[len(ranks)]
        groups = ranks[:first], ranks[first:second], ranks[second:]
        lines = (
            f"{button:<7}{_span(group)}"
            for button, group in zip(("OK", "CHANGE", "FLIP"), groups, strict=True)
        )
        ok, change, flip = (partial(self._pick_ranks, self._colour, group) for group in groups)
        asking = Question("rank", subject, tuple(" ".join(rank.symbol for rank in group) for group in groups))
        screen = Screen(f"{self._colour.upper()} WHAT?", tuple(lines), slots)
        return Prompt(step, screen, ok, change, flip, back, asking)

    def _refuse(self) -> None:
        self._refused += 1

    def _pick_colour(self, colour: Colour) -> None:
        self._colour = colour

    def _pick_ranks(self, colour: Colour, ranks: tuple[Rank, ...]) -> None:
        if len(ranks) == 1:
            self._answer(Suitless(ranks[0], colour))
        else:
            self._narrowed.append(ranks)

    def _back(self) -> None:
        if self._narrowed:
            self._narrowed.pop()
        elif self._colour:
            self._colour = None
        else:
            self._refused -= 1


def _span(ranks: tuple[Rank, ...]) -> str:
    return (
        " ".join(rank.symbol for rank in ranks)
        if len(ranks) <= 3
        else f"{ranks[0].symbol}–{ranks[-1].symbol}"
    )
