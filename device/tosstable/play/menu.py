"""The operator's menu on the OLED, behind the table's button code."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from tosstable.messages.buttons import Button, Press
from tosstable.messages.guidance import Guided
from tosstable.messages.reports import Totals
from tosstable.messages.screen import Screen
from tosstable.messages.snapshot import Question, Step
from tosstable.play.announcer import Announcer
from tosstable.play.prompt import Action, Cursor, Prompt
from tosstable.play.store.codes import BUTTON_CODE_LENGTH, Codes
from tosstable_scoring.games import GAMES

_TRIES = 3
_LOCK_OUT_SECONDS = 60.0
_LEAVE_AFTER_SECONDS = 45.0
_LEAVE_GUIDE_AFTER_SECONDS = 600.0
_KEYS = "CHANGE next FLIP exit"


@dataclass(frozen=True)
class Services:
    """What the menu offers beyond the table itself. None leaves the item out."""

    calibrate: Callable[[], Guided] | None = None
    shut_down: Action | None = None
    address: Callable[[], str | None] | None = None
    """Of the pages, ending in a slash."""


class Operated(Protocol):
    @property
    def in_game(self) -> bool: ...
    def playable_games(self) -> list[str]: ...
    def choose_game(self, name: str) -> None: ...
    def end_game(self) -> None: ...
    def acknowledge(self) -> None: ...
    def totals(self) -> Totals: ...


class Menu:
    def __init__(self, table: Operated, codes: Codes, services: Services, announcer: Announcer) -> None:
        self._table, self._codes, self._services, self._announcer = table, codes, services, announcer
        self._page: Callable[[], Prompt] | None = None
        self._cursor = Cursor()
        self._typed: list[Button] = []
        self._failures = 0
        self._locked_until = -math.inf
        self._guide: Guided | None = None

    def open(self) -> None:
        self.close()
        if self._announcer.now < self._locked_until:
            self._announcer.announce(Screen("LOCKED", ("Too many wrong codes", "Wait a minute")))
        else:
            self._page = self._code

    def close(self) -> None:
        if self._guide and not self._guide.done:
            self._guide.cancel()
        self._page, self._guide, self._typed = None, None, []

    def prompt(self) -> Prompt | None:
        """None when the menu is closed."""
        if self._guide and self._guide.done:
            self.close()
        return self._page() if self._page else None

    def _code(self) -> Prompt:
        typed = " ".join(("●" * len(self._typed)).ljust(BUTTON_CODE_LENGTH, "·"))
        ok, change, flip = (partial(self._type, button) for button in Button)
        screen = Screen("OPERATOR", ("Press the button code", typed))
        asking = Question("code", str(len(self._typed)))
        return Prompt(Step.MENU, screen, ok, change, flip, self.close, asking, after=(10, self.close))

    def _type(self, button: Button) -> None:
        self._typed.append(button)
        if len(self._typed) < BUTTON_CODE_LENGTH:
            return
        if tuple(self._typed) == self._codes.buttons:
            self._failures = 0
            self._table.acknowledge()
            self._go(self._items)
            return
        self._failures += 1
        if self._failures >= _TRIES:
            self._locked_until = self._announcer.now + _LOCK_OUT_SECONDS
        self.close()
        self._announcer.announce(Screen("WRONG CODE", ("Hold OK and CHANGE", "to try again")))

    def _go(self, page: Callable[[], Prompt]) -> None:
        self._page = page
        self._cursor.reset()

    def _offer(self, topic: str, options: list[tuple[Screen, Action]]) -> Prompt:
        screen, action = self._cursor.at(topic, options)
        asking = Question(topic, answers=(screen.lines[0] if topic == "game" else screen.headline,))
        after = (_LEAVE_AFTER_SECONDS, self.close)
        return Prompt(
            Step.MENU, screen, action, self._cursor.advance, self.close, self.close, asking, after=after
        )

    def _items(self) -> Prompt:
        services, in_game = self._services, self._table.in_game
        items: list[tuple[object, str, str, Action]] = [
            (in_game, "END GAME", "Store it as it stands", self._end_game),
            (True, "CHOOSE GAME", "For the next players", partial(self._go, self._games)),
            (services.calibrate and not in_game, "CALIBRATE", "Have coins ready", self._calibrate),
            (True, "TOTALS", "This event's numbers", self._show_totals),
            (services.address, "CONSOLE", "Address and sign-in", self._show_console),
            (services.shut_down, "SHUT DOWN", "Before unplugging", self._shut_down),
        ]
        options = [
            (Screen(name, (hint, "OK choose", _KEYS)), act) for shown, name, hint, act in items if shown
        ]
        return self._offer("menu", options)

    def _games(self) -> Prompt:
        options: list[tuple[Screen, Action]] = [
            (Screen("PLAY NEXT", (GAMES[name].title, "OK choose", _KEYS)), partial(self._choose_game, name))
            for name in self._table.playable_games()
        ]
        return self._offer("game", options)

    def _choose_game(self, name: str) -> None:
        self._table.choose_game(name)
        self.close()

    def _end_game(self) -> None:
        self._table.end_game()
        self.close()

    def _show(self, topic: str, *pages: Screen) -> None:
        self._go(partial(self._offer, topic, [(page, self._cursor.advance) for page in pages]))

    def _show_totals(self) -> None:
        day = self._table.totals()
        minutes, seconds = divmod(round(day.median_seconds), 60)
        rows: dict[str, dict[str, object]] = {
            "GAMES": {"Started": day.started, "Finished": day.finished, "Abandoned": day.abandoned},
            "PACE": {
                "Games an hour": f"{day.games_an_hour:.1f}",
                "Median length": f"{minutes}:{seconds:02}",
                "Top score": day.top_score,
            },
            "TROUBLE": {
                "Disputes": day.disputes,
                "Corrections": day.corrections,
                "Minutes down": round(day.downtime_seconds / 60),
            },
        }
        pages = (
            Screen(headline, tuple(f"{label:<14}{value:>7}" for label, value in figures.items()))
            for headline, figures in rows.items()
        )
        self._show("totals", *pages)

    def _show_console(self) -> None:
        address = self._services.address and self._services.address()
        where = address.removeprefix("http://").partition("/")[0] if address else "No network yet"
        sign_in = Screen(self._codes.sign_in, ("is the sign-in code", where, _KEYS))
        scan = Screen("CONSOLE", ("Scan, then", "CHANGE for", "the code"), qr=f"{address}console")
        self._show("console", *([scan] if address else []), sign_in)

    def _calibrate(self) -> None:
        if self._services.calibrate:
            self._guide = self._services.calibrate()
            self._go(partial(self._guiding, self._guide))

    def _guiding(self, guide: Guided) -> Prompt:
        ok, change, flip, undo = (
            partial(guide.press, press) for press in (Press.OK, Press.CHANGE, Press.FLIP, Press.UNDO)
        )
        screen = guide.screen
        asking, after = Question("guide", " ".join(screen.lines)), (_LEAVE_GUIDE_AFTER_SECONDS, self.close)
        return Prompt(Step.MENU, screen, ok, change, flip, undo, asking, after=after)

    def _shut_down(self) -> None:
        self.close()
        self._announcer.announce(Screen("GOODBYE", ("Unplug 20 seconds", "after this goes dark")), seconds=30)
        if self._services.shut_down:
            self._services.shut_down()
