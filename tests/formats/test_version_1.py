"""What a table stored in version 1 of each format. Never edit the samples: migrate them as they open."""

import json
import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.in_process import tosstable
from tests.sensors.camera.decks import abstract, snap
from tests.sensors.grid.grid_table import GridTable
from tosstable.config import Settings
from tosstable.config_file import load_settings
from tosstable.messages.buttons import Press
from tosstable.play.store.journal import Journal
from tosstable.play.store.prizes import prizes
from tosstable.play.table import Table
from tosstable.sensors.camera.faces import FaceReader, name_faces

SAMPLES = Path(__file__).with_name("version-1")


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(SAMPLES / "data", tmp_path / "data")


@pytest.fixture
def table(data):
    with closing(Journal(data)) as journal:
        yield Table(Settings(sensor="pressure"), journal, reads_faces=False, now=0.0)


def test_every_game_is_exported_as_it_was(data):
    exported = tosstable("export", "--data", data, "--json").splitlines()
    for now, then in zip(exported, (SAMPLES / "export.jsonl").read_text().splitlines(), strict=True):
        assert json.loads(now).items() >= json.loads(then).items()


def test_the_codes_choices_downtime_and_prizes_are_kept(table):
    assert (table.codes.sign_in, table.choices.event) == ("DHJ9D94P", "Opening day")
    assert table.choices.rules.options == ("once-per-card",)
    assert table.totals().downtime_seconds == 120
    assert [prize.who for prize in prizes(table.journal.connection, "Opening day")] == ["Steady Puffin"]


def test_the_game_in_play_resumes_in_mid_dispute(table):
    table.press(Press.OK, 1.0)
    assert (table.snapshot.game_id, table.snapshot.screen.headline) == (2, "RED CALLS")


def test_the_grid_is_calibrated_and_remembers_what_lay_on_it(table, data):
    with closing(GridTable("pressure", data, calibrated=False)) as grid:
        grid.sensor.recall(table.expects())
        grid.wait(4)
        assert grid.cards == set()  # The table was cleared in the dark, which only its memory can tell.
        grid.lay("D3")
        grid.drop("D3")
        assert grid.calls == ["D3"]


def test_the_taught_deck_is_read(data):
    (reading,) = name_faces([FaceReader(data).look(*snap(abstract("7D")))])
    assert (str(reading.guesses[0]), reading.sure) == ("7D", True)


def test_every_setting_keeps_its_value():
    written = tomllib.loads((SAMPLES / "settings.toml").read_text())
    loaded = load_settings(SAMPLES / "settings.toml").model_dump(mode="json")
    assert (loaded["sensor"], loaded["data"]) == ("pressure", str(SAMPLES / "data"))
    for section, values in written.items():
        assert not isinstance(values, dict) or loaded[section].items() >= values.items()


def test_the_record_gives_its_score():
    played = json.loads(tosstable("replay", SAMPLES / "record.txt", "--json"))
    assert (played["scores"], played["winners"]) == ({"red": 10, "black": 29}, ["black"])


def test_the_grids_recording_plays_back():
    assert tosstable("playback", SAMPLES / "fault.grid").endswith("cards: D3; coins: D3\n")
