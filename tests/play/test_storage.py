import sqlite3
from contextlib import closing

import pytest

from tosstable.errors import BadInput
from tosstable.play.store import database, evidence
from tosstable.play.store.codes import load_codes
from tosstable.play.store.journal import Journal
from tosstable.play.store.stored_game import stored_games


def on_disk(booth):
    with closing(database.open_for_reading(booth.stepped.data)) as connection:
        return [game for game, _ in stored_games(connection)]


def test_every_move_is_on_disk_before_it_is_on_the_screen(booth):
    checked = []

    def compare():
        if view := booth.snapshot.view:
            record = on_disk(booth)[0].record
            checked.append(
                (record.count(" lay "), record.count(" toss "))
                == (len(view.board.laid), len(view.board.coins))
            )

    booth.stepped.on_screen = compare
    booth.lay_out()
    booth.finish()
    assert len(checked) > 20
    assert all(checked)


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"junk" * 2000,
        lambda whole: whole[:5000],
        lambda whole: whole[:4096] + bytes(len(whole) - 4096),
        lambda whole: b"",
    ],
    ids=["overwritten", "cut off", "zeroed", "emptied"],
)
def test_a_damaged_database_is_set_aside_and_the_backup_opens(tossing, damage):
    tossing.finish()
    tossing.press("ok")
    tossing.cut_power()
    path = tossing.stepped.data / database.FILE_NAME
    path.write_bytes(damaged := damage(path.read_bytes()))
    tossing.power_on()
    tossing.expect(headline="FAULT", faults=["database"])
    assert [game.status for game in on_disk(tossing)] == ["finished"]
    assert path.with_name("damaged-1.db").read_bytes() == damaged


def test_only_the_newest_backups_are_kept(tmp_path):
    journal = Journal(tmp_path)
    for _ in range(5):
        database.back_up(journal.connection, tmp_path)
    journal.close()
    assert sorted(path.name[-4] for path in (tmp_path / "backups").iterdir()) == ["3", "4", "5"]


def test_on_a_full_disk_play_goes_on_and_is_saved_when_there_is_room(booth):
    connection = booth.stepped.table.journal.connection
    connection.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the present size.
    for _ in range(12):
        if not booth.snapshot.faults:
            booth.clear_table()
            booth.expect(step="attract")
            booth.lay_out()
            booth.toss(onto="KH")
            booth.finish()
    booth.expect(step="result", showing=(13, 0), faults=["disk"])
    assert dict(booth.snapshot.faults)["disk"].headline == "Disk full"
    assert booth.snapshot.screen.warning
    connection.execute("PRAGMA max_page_count = 100000")
    booth.expect(faults=[])
    assert [game.status for game in on_disk(booth)] == ["finished"] * booth.snapshot.game_id


def test_two_tables_cannot_share_a_folder(booth):
    with pytest.raises(BadInput, match="Another table"):
        Journal(booth.stepped.data)


def test_a_newer_format_is_refused_untouched(tmp_path):
    path = tmp_path / database.FILE_NAME
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="newer"):
        Journal(tmp_path)
    assert path.read_bytes() == before


def test_evidence_stays_bounded(tmp_path):
    crops = evidence.Evidence(tmp_path)
    for game in range(1, 2 * evidence.GAMES_KEPT):
        crops.make_room(game)
        crops.keep(game, "coin-1", b"jpeg")
    assert len(list(tmp_path.rglob("*.jpg"))) == evidence.GAMES_KEPT
    assert crops.path(game, "coin-1").read_bytes() == b"jpeg"


def test_each_table_has_its_own_lasting_private_codes(tmp_path):
    codes = load_codes(tmp_path / "one")
    assert codes == load_codes(tmp_path / "one") != load_codes(tmp_path / "two")
    assert (tmp_path / "one" / "codes.json").stat().st_mode & 0o077 == 0
