import re
from pathlib import Path

import pytest

from tosstable.config import Settings
from tosstable.config_file import MAX_BYTES, load_settings
from tosstable.errors import BadInput

CLEAN = '# Our table\nsensor = "ir"\n\n[rules]\noptions = ["once-per-card"]\n\n[camera]\nmains_hz = 50\n'


@pytest.fixture
def load(tmp_path):
    def loaded(content):
        path = tmp_path / "table.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(path)

    return loaded


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("Our table", "Café").encode("cp1252"),
        CLEAN.replace('"ir"', "“ir”"),
        CLEAN.replace('"ir"', '"IR"'),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, saved):
    assert load(saved) == load(CLEAN) != Settings()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (CLEAN.replace("50", "55"), "line 8.*camera.mains_hz"),
        (CLEAN.replace("mains_hz", "main_hz"), "line 8.*main_hz.*mains_hz"),
        (CLEAN.replace('"ir"', "ir"), "line 2.*sensor"),
        (CLEAN.replace("once-per", "twice-per"), "line 5.*rules.options"),
        ("\n[panel]\nok_pin = 27\n", "line [23].*ok_pin"),
        ("version = 2\n", "line 1.*version"),
        ("#" * (MAX_BYTES + 1), "large"),
    ],
    ids=range(7),
)
def test_an_error_names_the_key_and_the_line(load, text, named):
    with pytest.raises(BadInput, match=named):
        load(text)


def test_paths_start_from_the_files_folder(load, tmp_path):
    assert Path(load('data = "games"').data) == tmp_path / "games"


def test_the_documented_example_is_every_default(load, pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "settings.md").read_text()
    (example,) = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    settings = load(example)
    assert settings == Settings()
    assert all(f"# {key} = " in example for key, default in Settings() if default is None)
    assert settings.model_dump(exclude_unset=True, exclude_none=True) == Settings().model_dump(
        exclude_none=True
    )
