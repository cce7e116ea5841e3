"""The screens of a table that nobody is playing."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from tosstable.errors import Fault
from tosstable.messages.screen import LINE_LENGTH, MAX_LINES, Screen
from tosstable.play.store.standings import Standing

PAGE_SECONDS = 4.0
DIM_AFTER_SECONDS = 30.0


def idle_screen(pages: Sequence[Screen], idle_seconds: float) -> Screen:
    """The pages in turn, dimmed and shifting against burn-in."""
    turn = int(idle_seconds / PAGE_SECONDS)
    # One more shift on each round, so that a page never keeps its place.
    shift = turn % len(pages) + turn // len(pages)
    return replace(pages[turn % len(pages)], dim=idle_seconds >= DIM_AFTER_SECONDS, shift=shift)


def best_scores(standings: Sequence[Standing]) -> Screen:
    rows = (f"{rank} {best.who[:14]:<14}{best.score:>4}" for rank, best in enumerate(standings, start=1))
    return Screen("BEST SCORES", tuple(rows)[:MAX_LINES])


def fault_screens(fault: Fault) -> tuple[Screen, Screen]:
    return Screen("FAULT", (fault.headline, "Please tell", "the operator")), notice("TO FIX IT", fault.remedy)


def notice(headline: str, text: str) -> Screen:
    return Screen(headline, tuple(textwrap.wrap(text, LINE_LENGTH, max_lines=MAX_LINES, placeholder="…")))
