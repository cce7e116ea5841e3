"""Typed names. One shows in place of its game's tag only while the operator approves it."""

from tosstable.errors import BadInput
from tosstable.messages.console import Unknown
from tosstable.play.store.journal import Journal


def type_name(journal: Journal, game_id: int, name: str) -> None:
    _name_of(journal, game_id)
    journal.write("UPDATE games SET name = ?, name_approved = 0 WHERE id = ?", (name, game_id))


def judge_name(journal: Journal, game_id: int, approved: bool) -> None:
    if _name_of(journal, game_id) is None:
        raise BadInput(f"Game {game_id} has no typed name.")
    journal.write("UPDATE games SET name_approved = ? WHERE id = ?", (approved, game_id))


def _name_of(journal: Journal, game_id: int) -> str | None:
    row = journal.connection.execute("SELECT name FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise Unknown(f"There is no game {game_id}.")
    name: str | None = row["name"]
    return name
