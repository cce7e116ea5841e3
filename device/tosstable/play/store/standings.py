"""The leaderboard and the day's numbers."""

import sqlite3
import statistics
from dataclasses import dataclass

_HOUR = 3600


@dataclass(frozen=True)
class Standing:
    game_id: int
    who: str
    """An approved name, or else the tag."""
    score: int


@dataclass(frozen=True)
class Totals:
    started: int
    finished: int
    abandoned: int
    games_an_hour: float
    """Finished games, over the clock hours in which any game started."""
    median_seconds: float
    top_score: int
    disputes: int
    corrections: int
    downtime_seconds: float


def leaderboard(
    connection: sqlite3.Connection, event: str, game: str, house_rules: str, limit: int = 10
) -> list[Standing]:
    """Of equal scores, the earlier ranks first."""
    rows = connection.execute(
        "SELECT id, iif(name_approved, name, tag), top_score FROM games"
        " WHERE status = 'finished' AND event = ? AND game = ? AND house_rules = ?"
        " ORDER BY top_score DESC, id LIMIT ?",
        (event, game, house_rules, limit),
    )
    return [Standing(*row) for row in rows]


def totals(connection: sqlite3.Connection, event: str) -> Totals:
    started, abandoned, hours, disputes, corrections = connection.execute(
        "SELECT count(*), total(status = 'abandoned'), count(DISTINCT CAST(started_at / ? AS INTEGER)),"
        " total(disputes), total(corrections) FROM games WHERE event = ?",
        (_HOUR, event),
    ).fetchone()
    finished = connection.execute(
        "SELECT seconds, top_score FROM games WHERE event = ? AND status = 'finished'", (event,)
    ).fetchall()
    return Totals(
        started=started,
        finished=len(finished),
        abandoned=int(abandoned),
        games_an_hour=len(finished) / max(hours, 1),
        median_seconds=statistics.median(row[0] for row in finished) if finished else 0.0,
        top_score=max((row[1] for row in finished), default=0),
        disputes=int(disputes),
        corrections=int(corrections),
        downtime_seconds=connection.execute(
            "SELECT total(seconds) FROM outages WHERE event = ?", (event,)
        ).fetchone()[0],
    )
