import json

import pytest

from tests.cli.in_process import refusal
from tests.testing.scripted_tester import run_guided, table_process
from tosstable.testing.figures import Calls, Figures, median_interval, share_interval
from tosstable_scoring.slots import Slot


def test_a_guided_run_counts_what_the_tester_saw_and_says_that_it_was_simulated(tmp_path):
    slips, clearings = ["7D miss", "nonsense " * 10], ["skip The cat is on the mat", "q"]

    def reply(prompt):
        """The first game is judged, the second skipped, and the third stopped."""
        if prompt.startswith("Clear"):
            return clearings.pop(0)
        if not prompt.startswith("Without looking"):
            return table.obey(prompt)
        if slips:
            return slips.pop()
        truths = table.obey(prompt).split()
        on_a_card = next(index for index, truth in enumerate(truths) if truth != "miss")
        truths[on_a_card] = "miss"  # So the table is wrong about one coin, by the tester's word.
        return ", ".join(truths)

    with table_process(tmp_path / "data", "camera") as table:
        options = ["--games", 3, "--seed", 1, "--json"]
        run = run_guided(["tosstable", "measure", table.address, *options], tmp_path, reply, screen="stderr")

    assert run.status == 0, run.screen
    assert "That names 2." in run.screen
    assert "is not a card" in run.screen
    figures, page = json.loads(run.other), (tmp_path / "table-report.md").read_text()
    coins, (spoiled,) = figures["coins"], figures["games"]["spoiled"]
    assert (figures["version"], figures["simulated"], figures["games"]["judged"]) == (1, True, 1)
    assert spoiled.endswith("The cat is on the mat")
    assert (coins["total"], coins["wrong"]["count"]) == (10, 1)
    assert coins["right"]["count"] >= 6
    assert (figures["faces"]["total"], figures["faces"]["wrong"]["count"]) == (10, 0)
    assert len(figures["delay_ms"]["values"]) + figures["untimed"] == 10
    assert len(figures["reaction_ms"]["values"]) == 5

    assert page.startswith(
        "# Accuracy and delay of a SIMULATED camera table\n\n**This was a simulated table."
    )
    assert "| 1, 10.0% (1.8% to 40.4%) |" in page
    assert r"Scripted \<b\>hands\</b\> \| \*none\* real" in page
    secrets = "127.0.0.1", json.loads((tmp_path / "data" / "codes.json").read_text())["sign_in"]
    assert not any(secret in page + run.other for secret in secrets)


def test_a_report_that_cannot_be_written_is_refused_before_any_toss(tmp_path):
    (earlier := tmp_path / "report.md").write_text("An hour's work")
    assert "exists" in refusal("measure", "", "--out", earlier)
    assert earlier.read_text() == "An hour's work"
    assert "does not exist" in refusal("measure", "", "--out", tmp_path / "nowhere" / "report.md")


def test_a_wrong_call_is_not_hidden_by_a_question_about_another_coin():
    seven, king = Slot.parse("C3"), Slot.parse("B3")
    figures = Figures()
    figures.judge([seven, seven, king, None], [seven, king, king, None], asked=1)
    assert (figures.coins, figures.missed) == (Calls(right=2, asked=1, wrong=1), 1)


@pytest.mark.parametrize(("count", "total", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))])
def test_a_shares_interval(count, total, interval):
    assert share_interval(count, total) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(("count", "ranks"), [(5, None), (6, (1, 6)), (10, (2, 9)), (100, (40, 61))])
def test_a_medians_interval(count, ranks):
    assert median_interval(range(count, 0, -1)) == ranks
