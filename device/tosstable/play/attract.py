"""What a table that nobody is playing shows, page by page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from tosstable.config import Settings
from tosstable.errors import Fault
from tosstable.messages.observation import Observation
from tosstable.messages.reports import Standing
from tosstable.messages.screen import MAX_LINES, Screen
from tosstable.messages.snapshot import Step
from tosstable.play.announcer import Announcer
from tosstable.play.choices import Choices
from tosstable.play.notices import fault_screens
from tosstable.play.prompt import Action, Prompt
from tosstable.play.referees import REFEREES

PAGE_SECONDS = 4.0
DIM_AFTER_SECONDS = 30.0
_READY = Screen("READY?", ("Press OK to start",))
_BY_HAND = Screen("BY HAND", ("The sensor is off", "Press OK to play", "with the buttons"))


class Attract:
    def __init__(
        self,
        settings: Settings,
        choices: Choices,
        announcer: Announcer,
        address: Callable[[], str | None] | None,
    ) -> None:
        self._settings, self._choices, self._announcer, self._address = settings, choices, announcer, address
        self._best: list[Standing] | None = None

    def refresh(self) -> None:
        """The leaderboard may have changed."""
        self._best = None

    def prompt(
        self, seen: Observation | None, faults: Mapping[str, Fault], idle_seconds: float, start: Action
    ) -> Prompt:
        obstacle = REFEREES[self._choices.game].obstacle(seen, self._settings) if seen else None
        first = (obstacle or _READY) if seen and seen.cards else None
        ok = partial(self._announcer.announce, obstacle) if obstacle else start
        return Prompt(Step.ATTRACT, self._screen(first, faults, idle_seconds), ok)

    def _screen(self, first: Screen | None, faults: Mapping[str, Fault], idle_seconds: float) -> Screen:
        """The pages in turn, dimmed and shifting against burn-in."""
        pages = self._pages(first or (_BY_HAND if "sensor" in faults else None), faults)
        rounds, page = divmod(int(idle_seconds / PAGE_SECONDS), len(pages))
        # One more shift on each round, so that a page never keeps its place.
        return replace(pages[page], dim=idle_seconds >= DIM_AFTER_SECONDS, shift=page + rounds)

    def _pages(self, first: Screen | None, faults: Mapping[str, Fault]) -> list[Screen]:
        if self._best is None:
            self._best = self._choices.leaderboard(limit=MAX_LINES)
        pages = [*([first] if first else []), *REFEREES[self._choices.game].invitation]
        pages[1:1] = [page for fault in faults.values() for page in fault_screens(fault)]
        if self._best:
            pages.append(_best_scores(self._best))
        if address := self._address and self._address():
            pages.append(Screen("FOLLOW", ("the scores", "on your", "phone"), qr=address))
        return pages


def _best_scores(standings: Sequence[Standing]) -> Screen:
    rows = (f"{rank} {best.who[:15]:<15}{best.score:>4}" for rank, best in enumerate(standings, start=1))
    return Screen("BEST SCORES", tuple(rows))
