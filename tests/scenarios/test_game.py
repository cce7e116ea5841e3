"""Whole games, on any sensor."""

import pytest

pytestmark = pytest.mark.sensors("camera", "pressure", "ir")


def test_a_game_with_a_straddle_a_challenge_and_the_hidden_card(booth):
    booth.lay_out(red=["7D", "KH", "2H", "9D", "AH"], black=["3S", "QC", "8C", "5S", "JS"], hidden="9C")
    booth.toss(onto="7D", beside="KH", share=2 / 3)
    booth.expect(thrown=1)
    booth.toss(onto="QC")
    booth.expect(thrown=2)
    booth.toss(onto="hidden")
    booth.expect(thrown=3)

    booth.press("flip")
    booth.expect(asking="throw")
    booth.wait(1)
    booth.press("ok")  # The throw stands.

    booth.finish()
    booth.expect(headline="BLACK WINS", showing=(7, 21))
    booth.clear_table()
    booth.expect(step="attract")


def test_a_power_cut_does_not_count_a_toss_twice(tossing):
    booth = tossing
    booth.cut_power()
    booth.power_on()  # The coin still lies on the seven.
    booth.expect(headline="RESUME?")
    booth.press("ok")
    booth.expect(step="toss", thrown=1)

    booth.toss(onto="QC")
    booth.expect(thrown=2)
    assert [coin.on for coin in booth.board.coins] == [booth.slots["7D"], booth.slots["QC"]]


def test_a_hand_that_reaches_in_or_rests_on_the_coin_is_no_move_and_nor_is_a_bump(tossing):
    booth = tossing
    with booth.no_move(0.5):
        booth.wave_hand(0.5)
        booth.rest_hand(booth.slots["7D"])
        booth.expect(headline="HANDS OFF")
    with booth.no_move(3):
        booth.lift_hand()
        booth.bump_table()

    booth.toss(onto="3S")
    booth.expect(thrown=2, faults=[], asking=None)
    assert [coin.on for coin in booth.board.coins] == [booth.slots["7D"], booth.slots["3S"]]


def test_a_sensor_that_was_unplugged_rejoins_with_the_game_kept(tossing):
    booth = tossing
    booth.unplug("sensor")
    booth.expect(faults=["sensor"], thrown=1)
    booth.toss(onto="3S")

    booth.plug_in("sensor")
    assert booth.wait_until(lambda: booth.snapshot.seen)
    assert len(booth.snapshot.seen.coins) == 2  # No frame from before the outage was believed.
    booth.expect(faults=[], thrown=2)
    assert [coin.on for coin in booth.board.coins] == [booth.slots["7D"], booth.slots["3S"]]
