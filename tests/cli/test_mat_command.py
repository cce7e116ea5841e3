import pypdfium2
import pytest

from tests.cli.in_process import refusal, tosstable


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_needs_no_arguments():
    assert "mat.pdf: a mat of 600 x 500 mm on one page" in tosstable("mat")
    assert len(pypdfium2.PdfDocument("mat.pdf")) == 1


def test_the_arena_on_sheets():
    assert "9 A4 sheets" in tosstable("mat", "Lear.PDF", "--paper", "A4", "--game", "king-lear")
    sheets = pypdfium2.PdfDocument("Lear.PDF")
    assert len(sheets) == 9
    assert "pile a" in sheets[0].get_textpage().get_text_bounded()


def test_the_settings_give_its_size(tmp_path):
    (tmp_path / "small.toml").write_text("[mat]\ncolumns = 5\nrows = 3\n")
    assert "468 x 318 mm" in tosstable("mat", "--config", "small.toml")
    assert "at least 7 columns" in refusal("mat", "--config", "small.toml", "--game", "king-lear")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["a4"], "must end in .pdf"), (["none/mat.pdf"], "does not exist"), (["--paper", "a3"], "letter")],
)
def test_a_refusal_writes_nothing(tmp_path, arguments, reason):
    assert reason in refusal("mat", *arguments)
    assert list(tmp_path.iterdir()) == []
