"""The self-test at boot, and the watch that follows it."""

from types import SimpleNamespace

import pytest

from tests.doctor.pretend_pi import ALARM, HEAT, healthy_pi
from tests.ideal_rig import IdealRig
from tosstable.doctor.self_test import SelfTest
from tosstable.doctor.vitals import Vitals
from tosstable.messages.buttons import Button
from tosstable.messages.screen import LINE_LENGTH
from tosstable.sim.world import Hand


@pytest.fixture
def make_rig():
    return IdealRig


@pytest.fixture
def pi(tmp_path):
    return healthy_pi(tmp_path / "pi")


def boot(booth, pi):
    """Returns a function that lets seconds pass, and gives the self-test's screens seen in them."""
    booth.cut_power()
    booth.stepped.power_on()
    running = booth.stepped.running
    self_test = SelfTest(running.table, running.panel.buttons, Vitals(booth.stepped.data, pi))

    def watch(seconds):
        screens = []

        def look():
            self_test.tick(booth.world.now)
            screen = booth.snapshot.screen
            if screen.headline in ("ALL WELL", "TEST FAILED") and screen.lines not in screens:
                screens.append(screen.lines)

        booth.wait_until(look, seconds)
        return screens

    return watch


def test_a_working_table_says_so_briefly_and_once(booth, pi):
    watch = boot(booth, pi)
    assert watch(4) == [("Self-test passed",)]
    assert watch(40) == []


def test_each_failed_part_is_named(booth, pi):
    booth.unplug("sensor")
    (pi / ALARM).write_text("1")
    assert boot(booth, pi)(10) == [("Power is too weak", "Camera not answering")]


def test_more_faults_than_lines_are_counted(booth, pi):
    booth.unplug("sensor")
    booth.unplug("oled")
    (pi / ALARM).write_text("1")
    (pi / HEAT).write_text("85000")
    (lines,) = boot(booth, pi)(10)
    assert lines[-1] == "and 2 more"
    assert all(len(line) <= LINE_LENGTH for line in lines)


def test_a_sensor_that_is_only_slow_to_start_passes(booth, pi):
    booth.unplug("sensor")
    watch = boot(booth, pi)
    assert watch(2) == []
    booth.plug_in("sensor")
    assert watch(8) == [("Self-test passed",)]


def test_a_shorted_button_does_not_pass(booth, pi):
    watch = boot(booth, pi)
    booth.hardware.pins.move(Button.OK, down=True)
    assert watch(15) == [("OK button stuck",)]


def test_a_sensor_that_gives_no_reading_does_not_pass(booth, pi):
    booth.hardware.hands.advance = lambda: None
    booth.world.hand = Hand((0, 0), (0, 500))
    assert boot(booth, pi)(35) == [("Sensor is never still",)]


def test_a_two_second_sag_in_mid_game_is_caught_and_play_goes_on(booth, pi):
    watch = boot(booth, pi)
    watch(5)
    booth.lay_out()
    (pi / ALARM).write_text("1")
    watch(2)
    (pi / ALARM).write_text("0")
    watch(20)
    booth.toss(onto="7D")
    booth.expect(thrown=1, faults=["power"])
    watch(45)
    booth.expect(faults=[])


def test_heat_and_space_do_not_flap_at_their_limits(pi, tmp_path, monkeypatch):
    vitals, failed = Vitals(tmp_path / "not made yet", pi), []
    for celsius, megabytes in ((79, 101), (80, 99), (79, 101), (74, 151), (79, 101)):
        (pi / HEAT).write_text(f"{celsius}000")
        monkeypatch.setattr("shutil.disk_usage", lambda _, free=megabytes * 1e6: SimpleNamespace(free=free))
        vitals.measure(0)
        failed.append([part for part, fault in vitals.faults.items() if fault])
    assert failed == [[], ["heat", "space"], ["heat", "space"], [], []]
