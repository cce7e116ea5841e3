"""The SQLite file: its schema, its check at start, and its backups."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from tosstable.errors import BadInput, Fault
from tosstable.play.store.stored_game import StoredGame

FILE_NAME = "games.db"
VERSION = 1
BACKUPS_KEPT = 3

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    event TEXT NOT NULL,
    started_at REAL NOT NULL,
    seconds REAL NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('playing', 'finished', 'abandoned')),
    on_table INTEGER NOT NULL,
    house_rules TEXT NOT NULL,
    scores TEXT NOT NULL,
    winners TEXT NOT NULL,
    top_score INTEGER NOT NULL,
    disputes INTEGER NOT NULL,
    corrections INTEGER NOT NULL,
    tag TEXT NOT NULL,
    name TEXT,
    name_approved INTEGER NOT NULL DEFAULT 0,
    steps TEXT NOT NULL,
    notes TEXT NOT NULL
);
CREATE INDEX games_ranked ON games (event, game, house_rules, top_score DESC, id) WHERE status = 'finished';
CREATE INDEX games_counted ON games (event, status, seconds, top_score, disputes, corrections, started_at);
CREATE INDEX games_on_table ON games (id) WHERE on_table;
CREATE TABLE choices (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE outages (id INTEGER PRIMARY KEY, event TEXT NOT NULL, part TEXT NOT NULL, seconds REAL NOT NULL);
CREATE TABLE prizes (
    id INTEGER PRIMARY KEY,
    event TEXT NOT NULL,
    game_id INTEGER NOT NULL,
    seat TEXT NOT NULL,
    tickets INTEGER NOT NULL,
    drawn_at REAL NOT NULL
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


def open_for_writing(folder: Path) -> tuple[sqlite3.Connection, Fault | None]:
    """A damaged file is set aside, and the newest sound backup takes its place. The fault says so."""
    path, fault = folder / FILE_NAME, None
    if _is_damaged(path):
        fault = _recover(path)
    try:
        return _connect(path, shared=True), fault
    except sqlite3.OperationalError:
        # On a full disk there is no room for the index that lets other programs read along.
        try:
            return _connect(path, shared=False), fault
        except sqlite3.OperationalError as error:
            raise BadInput(f"Cannot open {path}: {error}. Check its permissions and free space.") from error


def open_for_reading(folder: Path) -> sqlite3.Connection:
    """Safe beside a running table. Close it after use."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise BadInput(f"No games are stored in {folder}. Name the table's folder with --data.")
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    connection.row_factory = sqlite3.Row
    try:
        if not _version(connection, path):
            raise BadInput(f"No games are stored in {path}.")
    except sqlite3.DatabaseError as error:
        connection.close()
        raise BadInput(f"Cannot read {path}: {error}. `tosstable run` restores a damaged file.") from error
    return connection


def back_up(connection: sqlite3.Connection, folder: Path) -> None:
    """Whole or not at all, and older backups go only once the new one is safe."""
    backups = _backups(folder)
    number = int(backups[0].stem.removeprefix("games-")) + 1 if backups else 1
    partial = folder / "backups" / "partial"
    partial.parent.mkdir(exist_ok=True)
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(partial)) as copy:
            connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(partial.with_name(f"games-{number:08}.db"))
    finally:
        partial.unlink(missing_ok=True)
    for old in backups[BACKUPS_KEPT - 1 :]:
        old.unlink()


def _connect(path: Path, shared: bool) -> sqlite3.Connection:
    # One thread at a time uses it, but not always the thread that opened it.
    connection = sqlite3.connect(path, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    try:
        if not shared:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = _version(connection, path)
        # With less than FULL, a power cut can lose a move that was shown.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        if not version:
            connection.executescript(_SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise BadInput(f"{path} was written by a newer tosstable (format {version}). Upgrade to open it.")
    return version


def _is_damaged(path: Path) -> bool:
    if not path.exists():
        return path.with_suffix(".partial").exists()  # A recovery was cut short.
    if path.stat().st_size == 0:
        return bool(_backups(path.parent))
    try:
        # Read-only, so that closing it does not fold a log into the damaged file.
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            sound = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            return not (sound and _can_start_from(connection))
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _can_start_from(connection: sqlite3.Connection) -> bool:
    """SQLite's check does not notice a changed byte inside a value."""
    if connection.execute("PRAGMA user_version").fetchone()[0] != VERSION:
        return True
    connection.row_factory, connection.text_factory = sqlite3.Row, bytes.decode
    try:
        for row in connection.execute("SELECT * FROM games WHERE on_table"):
            StoredGame.from_row(row)
        for row in connection.execute("SELECT * FROM choices"):
            json.loads(row["value"])
    except ValueError:
        return False
    return True


def _recover(path: Path) -> Fault:
    free = next(n for n in count(1) if not path.with_name(f"damaged-{n}.db").exists())
    aside = path.with_name(f"damaged-{free if path.exists() else free - 1}.db")
    partial = path.with_suffix(".partial")
    partial.touch()
    for suffix in ("-wal", "-shm", ""):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(aside.with_name(aside.name + suffix))
    backup = next((backup for backup in _backups(path.parent) if not _is_damaged(backup)), None)
    if backup:
        try:
            shutil.copyfile(backup, partial)
            with partial.open("r+b") as copied:
                os.fsync(copied.fileno())
        except OSError as error:
            raise BadInput(f"Cannot restore {backup}: {error.strerror}. Free some space.") from error
        partial.replace(path)
    partial.unlink(missing_ok=True)
    outcome = f"The backup {backup.name} is in use." if backup else "No backup was sound, so it starts empty."
    return Fault(
        "Database was damaged",
        f"It is kept as {aside.name}. {outcome}",
        "The latest games may be missing. Replace the SD card soon.",
    )


def _backups(folder: Path) -> list[Path]:
    """Newest first. They are numbered, since a Pi's clock cannot be trusted."""
    return sorted((folder / "backups").glob("games-" + "[0-9]" * 8 + ".db"), reverse=True)
