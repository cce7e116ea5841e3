"""The figures of `simulate` must be able to show a bad sensor."""

from dataclasses import replace
from random import Random

from tests.ideal_rig import IdealRig
from tosstable.config import Settings
from tosstable.sim.simulated_booth import SimulatedBooth
from tosstable.sim.strangers import Strangers
from tosstable_scoring.landing import Landing


class MissesEverything(IdealRig):
    def _coin(self, coin):
        return replace(super()._coin(coin), landing=Landing(None))


class DoubtsEverything(IdealRig):
    def _coin(self, coin):
        return replace(
            super()._coin(coin), landing=Landing(None, rivals=(self.world.settings.mat.grid.middle,))
        )


def play(tmp_path, rig, games=1):
    with SimulatedBooth(Settings(), tmp_path, make_rig=rig) as booth:
        random = Random(1)
        return [Strangers(booth, random).play() for _ in range(games)]


def test_strangers_straddle_and_knock_and_a_true_sensor_is_never_wrong(tmp_path):
    reports = play(tmp_path, IdealRig, games=20)

    def total(name):
        return sum(getattr(report.coins, name) for report in reports)

    assert total("wrong") == 0
    assert all(report.scores == report.true_scores for report in reports)
    assert total("straddling") >= 0.12 * total("thrown")
    assert total("knocked") >= 0.05 * total("thrown")


def test_a_wrong_sensor_is_counted_wrong(tmp_path):
    (report,) = play(tmp_path, MissesEverything)
    assert report.coins.wrong == report.coins.thrown - report.coins.missed > 0
    assert report.scores != report.true_scores


def test_a_doubting_sensor_is_counted_asked_and_players_put_it_right(tmp_path):
    (report,) = play(tmp_path, DoubtsEverything)
    assert (report.coins.asked, report.scores) == (report.coins.thrown, report.true_scores)
