"""A screen, with what each button does while it shows."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tosstable.messages.screen import Screen
from tosstable.messages.snapshot import Question, Step
from tosstable_scoring.cards import Colour

Action = Callable[[], None]
Option = TypeVar("Option")


@dataclass(frozen=True)
class Prompt:
    step: Step
    screen: Screen
    ok: Action | None = None
    change: Action | None = None
    flip: Action | None = None
    """None: a plain coin flip."""
    undo: Action | None = None
    """None: take back the game's last step."""
    asking: Question | None = None
    lamp: Colour | None = None
    hands_off_after: float | None = None
    """Seconds for which the mat may be busy before the screen says so. None: it never does."""
    after: tuple[float, Action] | None = None
    """Done by itself once the step and the question have stayed the same for so many seconds."""


class Cursor:
    """Which option is on offer. It returns to the first when the subject changes."""

    def __init__(self) -> None:
        self._subject: Hashable = None
        self._turns = 0

    def at(self, subject: Hashable, options: Sequence[Option], ahead: int = 0) -> Option:
        if subject != self._subject:
            self._subject, self._turns = subject, 0
        return options[(self._turns + ahead) % len(options)]

    def advance(self) -> None:
        self._turns += 1

    def reset(self) -> None:
        self._turns = 0
