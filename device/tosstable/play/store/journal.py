"""The table's only way to the database. When the disk refuses a write, it keeps it and tries again."""

import json
import math
import sqlite3
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from tosstable.errors import BadInput, Fault
from tosstable.play.store import database
from tosstable.play.store.evidence import Evidence
from tosstable.play.store.stored_game import StoredGame

BACKUP_SECONDS = 600.0


class Journal:
    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise BadInput(f"{folder} is a file. The table needs a folder for its data.")
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._lock = FileLock(folder / "table.lock", timeout=0, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise BadInput(f"Another table is using {folder}. Stop it, or choose another --data.") from None
        try:
            self.connection, self.recovery = database.open_for_writing(folder)
        except BaseException:
            self._lock.release()
            raise
        self.evidence = Evidence(folder)
        self.fault: Fault | None = None
        self._unwritten: dict[Hashable, tuple[str, Sequence[object] | Mapping[str, object]]] = {}
        self._last_id: int = self.connection.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0]
        self._choices = {
            key: json.loads(text) for key, text in self.connection.execute("SELECT * FROM choices")
        }
        self._backed_up_at = -math.inf

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def game_on_table(self) -> StoredGame | None:
        row = self.connection.execute("SELECT * FROM games WHERE on_table ORDER BY id DESC").fetchone()
        return StoredGame.from_row(row) if row else None

    def save(self, game: StoredGame) -> None:
        row = game.to_row()
        names, values = ", ".join(row), ", ".join(f":{name}" for name in row)
        updates = ", ".join(f"{name} = excluded.{name}" for name in row if name != "id")
        statement = f"INSERT INTO games ({names}) VALUES ({values}) ON CONFLICT (id) DO UPDATE SET {updates}"
        self.write(statement, row, key=("game", game.id))

    def choice(self, key: str, default: Any = None) -> Any:
        """Something that the operator chose, such as the game."""
        return self._choices.get(key, default)

    def choose(self, key: str, value: object) -> None:
        self._choices[key] = value
        self.write("INSERT OR REPLACE INTO choices VALUES (?, ?)", (key, json.dumps(value)), ("choice", key))

    def note_outage(self, event: str, part: str, seconds: float) -> None:
        self.write("INSERT INTO outages (event, part, seconds) VALUES (?, ?, ?)", (event, part, seconds))

    def write(
        self, statement: str, values: Sequence[object] | Mapping[str, object], key: Hashable = None
    ) -> None:
        """Commit now if the disk allows. A later write with the same key replaces one that is waiting."""
        self._unwritten[object() if key is None else key] = statement, values
        self.flush()

    def flush(self) -> None:
        try:
            with self.connection:
                for statement, values in self._unwritten.values():
                    self.connection.execute(statement, values)
        except sqlite3.DatabaseError as error:
            full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
            self.fault = Fault(
                "Disk full" if full else "Cannot save games",
                f"Play goes on, but new moves are only in memory ({error}).",
                "Free some space, and keep the power on until this clears.",
            )
        else:
            self._unwritten.clear()
            self.fault = None

    def back_up_if_due(self, now: float) -> None:
        if self.fault or not self._last_id or now - self._backed_up_at < BACKUP_SECONDS:
            return
        try:
            database.back_up(self.connection, self.folder)
        except (OSError, sqlite3.DatabaseError):
            return  # No room: the older backups stand, and the next game's end tries again.
        self._backed_up_at = now

    def close(self) -> None:
        self.flush()
        self.connection.close()
        self._lock.release()
