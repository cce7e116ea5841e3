"""Looks back over the stored games: the events, their hours, and the latest games."""

import json
import sqlite3
from typing import Any

from tosstable.messages.console import Unknown
from tosstable.play.store.stored_game import StoredGame

HOURS_CHARTED = 48
GAMES_A_PAGE = 20


def leaderboards(connection: sqlite3.Connection) -> list[dict[str, Any]]:
    """Each event, game and set of house rules that has a finished game. The latest comes first."""
    rows = connection.execute(
        "SELECT event, game, house_rules, count(*) AS games FROM games WHERE status = 'finished'"
        " GROUP BY event, game, house_rules ORDER BY max(id) DESC"
    )
    return [dict(row) for row in rows]


def hours(connection: sqlite3.Connection, event: str) -> list[dict[str, Any]]:
    """The latest clock hours in which a game started, oldest first."""
    rows = connection.execute(
        "SELECT CAST(started_at / 3600 AS INTEGER) * 3600 AS starts_at,"
        " sum(status = 'finished') AS finished, sum(status = 'abandoned') AS abandoned"
        " FROM games WHERE event = ? GROUP BY 1 ORDER BY 1 DESC LIMIT ?",
        (event, HOURS_CHARTED),
    )
    return [dict(row) for row in rows][::-1]


def latest_games(connection: sqlite3.Connection, before: int | None) -> list[dict[str, Any]]:
    """Newest first, with names that are not yet approved."""
    rows = connection.execute(
        "SELECT id, game, event, started_at, seconds, status, scores, tag, name, name_approved"
        " FROM games WHERE id < ? ORDER BY id DESC LIMIT ?",
        (before or 2**62, GAMES_A_PAGE),
    )
    return [
        dict(row) | {"scores": json.loads(row["scores"]), "name_approved": bool(row["name_approved"])}
        for row in rows
    ]


def game_numbered(connection: sqlite3.Connection, game_id: int) -> StoredGame:
    row = connection.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise Unknown(f"There is no game {game_id}.")
    return StoredGame.from_row(row)


def games_in_play(connection: sqlite3.Connection, event: str) -> list[StoredGame]:
    rows = connection.execute("SELECT * FROM games WHERE event = ? AND status = 'playing'", (event,))
    return sorted(map(StoredGame.from_row, rows), key=lambda game: game.id)
