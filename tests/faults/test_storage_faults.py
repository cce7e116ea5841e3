"""Damage and lack of room, beyond the database's pages: its values, its recovery, and every other file."""

import resource
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tosstable.errors import BadInput
from tosstable.play.store import database
from tosstable.play.store.journal import Journal
from tosstable.play.store.stored_game import stored_games


@contextmanager
def no_room():
    """No file can be written to, whichever code tries."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def statuses(booth):
    return [game.status for game, _ in stored_games(booth.stepped.table.journal.connection)]


def lasting_files(data):
    files = (data / "codes.json", data / database.FILE_NAME, *(data / "backups").iterdir())
    return {path.name: path.read_bytes() for path in files}


def test_with_no_room_at_all_a_game_is_played_out_and_no_file_is_harmed(second_game):
    booth, data = second_game, second_game.stepped.data
    before = lasting_files(data)
    with no_room():
        booth.toss(onto="QC")
        booth.finish()
        booth.expect(showing=(7, 12), faults=["disk"])
        booth.choose_game("matching-pennies")
        booth.stepped.skip(700)  # The game leaves the table, and a backup falls due.
    assert lasting_files(data) == before

    booth.expect(faults=[])
    booth.cut_power()
    booth.power_on()
    assert (statuses(booth), booth.snapshot.game) == (["finished"] * 2, "matching-pennies")


def test_a_table_starts_with_no_room_and_resumes_its_game(second_game):
    booth = second_game
    codes = booth.stepped.table.codes
    booth.cut_power()
    with no_room():
        booth.power_on()
        booth.press("ok")
        booth.toss(onto="QC")
        booth.expect(thrown=2, showing=(7, 12), faults=["disk"])
    assert booth.stepped.table.codes == codes
    booth.expect(faults=[])


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET steps = replace(steps, '{', 'z') WHERE id = 2",
        "UPDATE games SET notes = CAST(x'7bff7d' AS TEXT) WHERE id = 2",
        "INSERT INTO choices VALUES ('event', '\"Fair')",
    ],
    ids=["the game in play", "not text", "a choice"],
)
def test_a_changed_byte_in_a_sound_file_is_damage_too(second_game, damage):
    booth, path = second_game, second_game.stepped.data / database.FILE_NAME
    booth.cut_power()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(damage)
    booth.power_on()
    booth.expect(warnings=["Database was damaged"])
    assert statuses(booth) == ["finished"]
    assert path.with_name("damaged-1.db").exists()


@pytest.fixture
def damaged(second_game):
    """The table is off. Its older backup holds one game, and its newer one two."""
    booth = second_game
    database.back_up(booth.stepped.table.journal.connection, booth.stepped.data)
    booth.cut_power()
    (booth.stepped.data / database.FILE_NAME).write_bytes(b"junk" * 2000)
    return booth


@pytest.mark.parametrize(("spoilt", "games"), [(0, 2), (1, 1), (2, 0)])
def test_the_newest_sound_backup_opens(damaged, spoilt, games):
    for backup in sorted((damaged.stepped.data / "backups").iterdir(), reverse=True)[:spoilt]:
        backup.write_bytes(backup.read_bytes()[:5000])
    damaged.power_on()
    damaged.expect(faults=["database"])
    assert len(statuses(damaged)) == games


def test_a_recovery_that_has_no_room_says_so_and_is_finished_once_there_is(damaged):
    with no_room(), pytest.raises(BadInput, match="Free some space"):
        damaged.power_on()
    damaged.power_on()
    assert "damaged-1.db" in dict(damaged.snapshot.faults)["database"].detail
    assert len(statuses(damaged)) == 2


def test_a_recovery_that_the_power_cuts_short_is_finished_at_the_next_start(damaged, monkeypatch):
    def die(*_):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", die)
        with pytest.raises(SystemExit):
            Journal(damaged.stepped.data)
    damaged.power_on()
    damaged.expect(faults=["database"])
    assert len(statuses(damaged)) == 2
