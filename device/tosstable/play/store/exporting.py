"""Stored games as rows, for spreadsheets and other programs."""

import csv
import re
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, TextIO

from tosstable.play.store.stored_game import stored_games
from tosstable_scoring.games import GAMES

_BEFORE_SCORES = ("id", "game", "event", "started_at", "seconds", "status", "house_rules")
_AFTER_SCORES = ("winners", "tag", "name", "disputes", "corrections")
# In much of Europe a spreadsheet starts a new cell at each semicolon.
_BEFORE_A_FORMULA = re.compile(r'(^|;)(?=[ "]*[-=+@\t\r＝＋－＠])')


def game_rows(connection: sqlite3.Connection) -> Iterator[dict[str, Any]]:
    for game, name in stored_games(connection):
        started = datetime.fromtimestamp(game.started_at, UTC).isoformat(timespec="seconds")
        values = vars(game) | {"name": name, "started_at": started}
        yield {key: values[key] for key in (*_BEFORE_SCORES, "scores", *_AFTER_SCORES)}


def write_csv(connection: sqlite3.Connection, file: TextIO) -> None:
    """Each side of each game has a column of scores."""
    sides = dict.fromkeys(side for game in GAMES.values() for side in game.outcome(game.start()).scores)
    writer = csv.DictWriter(file, (*_BEFORE_SCORES, *sides, *_AFTER_SCORES), lineterminator="\n")
    writer.writeheader()
    for row in game_rows(connection):
        row |= row.pop("scores") | {"winners": " ".join(row["winners"])}
        writer.writerow({key: _as_text(value) for key, value in row.items()})


def _as_text(value: object) -> object:
    """A spreadsheet would run `=…` as a formula."""
    return _BEFORE_A_FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
