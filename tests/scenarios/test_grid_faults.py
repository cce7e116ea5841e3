"""Whole games on each grid, and what a booth does to them."""

from random import Random

import pytest

from tests.sensors.grid.grid_table import calibrate_in
from tosstable.config import CoinKind
from tosstable.messages.snapshot import Step
from tosstable.sim.grid.infrared_board import BLACK_CORE_COUNTS, CARD_COUNTS
from tosstable.sim.grid.operator import Operator
from tosstable.sim.strangers import Strangers
from tosstable.sim.world import Hand
from tosstable_scoring.cards import Card
from tosstable_scoring.slots import Slot


@pytest.fixture(params=["pressure", "ir"])
def booth(request, open_booth, tmp_path):
    calibrate_in(tmp_path / "data", request.param)
    return open_booth(sensor=request.param)


@pytest.fixture
def tossing(booth):
    """Every card is down, and one penny lies on the seven of diamonds."""
    booth.lay_out()
    booth.toss(onto="7D", by="red")
    booth.expect(thrown=1)
    return booth


def calls(booth):
    names = {slot: name for name, slot in booth.slots.items()}
    return [names.get(coin.on) for coin in booth.board.coins]


def test_a_game_is_scored_once_the_faces_are_named(tossing):
    tossing.toss(onto="QC")
    tossing.expect(thrown=2)
    tossing.toss(onto="hidden")
    tossing.expect(thrown=3)
    tossing.finish()
    tossing.expect(showing=(7, 21))


def test_strangers_play_game_after_game(booth):
    random = Random(5)
    counts = [Strangers(booth, random).play().coins for _ in range(2)]
    assert sum(count.wrong for count in counts) <= 2 < sum(count.right for count in counts) / 4


def test_a_hand_and_a_bump_are_no_throws(tossing):
    board, world = tossing.board, tossing.world
    world.hand = Hand(world.coins[0].at, (0, 700), press=300)
    tossing.expect(headline="HANDS OFF")
    world.hand, world.bumped_at = None, world.now
    assert not tossing.wait_until(lambda: tossing.board != board, 3)
    tossing.toss(onto="3S")
    tossing.expect(thrown=2, faults=[])


def test_the_pico_returns_under_another_name_after_garbage(tossing):
    tossing.unplug("sensor")
    tossing.expect(faults=["sensor"])
    tossing.toss(onto="3S")
    tossing.plug_in("sensor")
    tossing.expect(thrown=2, faults=[])

    tossing.hardware.rig.usb.send(b"Traceback\r\n\xa5TG\x5a" + Random(0).randbytes(300))
    tossing.toss(onto="KH")
    tossing.expect(thrown=3, faults=[])

    tossing.hardware.rig.restart()
    tossing.toss(onto="QC")
    tossing.expect(thrown=4, faults=[])
    assert calls(tossing) == ["7D", "3S", "KH", "QC"]


def test_a_power_cut_counts_each_coin_once(tossing):
    tossing.cut_power()
    tossing.power_on()
    tossing.press("ok")
    tossing.expect(step=Step.TOSS, thrown=1)
    tossing.toss(onto="3S")
    tossing.expect(thrown=2)
    assert calls(tossing) == ["7D", "3S"]


def test_an_opaque_deck_is_named_at_the_first_card(open_booth):
    booth = open_booth(sensor="ir")
    booth.hardware.rig.board.use_deck(BLACK_CORE_COUNTS)
    booth.put_card(Card.parse("9C"), booth.settings.mat.grid.middle, face_up=False)
    assert booth.wait_until(lambda: "too opaque" in str(booth.snapshot.screen))
    assert not booth.wait_until(lambda: booth.snapshot.game_id, 5)

    booth.sweep()
    booth.hardware.rig.board.use_deck(CARD_COUNTS)
    booth.expect(faults=[])
    booth.start()


def test_the_operator_calibrates_from_the_menu(open_booth):
    booth = open_booth(sensor="ir")
    stored = booth.stepped.data / "grid-calibration.json"
    stored.unlink()
    booth.press("menu", *booth.stepped.table.codes.buttons)
    while booth.snapshot.screen.headline != "CALIBRATE":
        booth.press("change")
    booth.press("ok")
    operator = Operator(booth.world)
    for _ in range(100):
        if booth.snapshot.step is Step.MENU and (press := operator.obey(booth.snapshot.screen)):
            booth.press(press)
        booth.wait(0.2)
    assert stored.exists()
    booth.start()


@pytest.mark.parametrize(("striker_down", "asked"), [(15, False), (-8, True)])
def test_infrared_gives_each_player_their_own_coin_after_a_knock_or_asks(
    open_booth, tmp_path, striker_down, asked
):
    calibrate_in(tmp_path / "data", "ir")
    booth = open_booth(sensor="ir")
    booth.lay_out()
    booth.toss(onto="hidden", by=booth.board.turn)
    booth.expect(thrown=1)
    [struck], (x, y) = booth.world.coins, booth.world.coins[0].at
    struck.at = booth.settings.mat.centre(Slot.parse("D2"))
    booth.hardware.physics.place(CoinKind.thrown_by(booth.board.turn), (x, y + striker_down))
    booth.expect(thrown=2)

    first, second = booth.board.coins
    assert (first.close_call, second.close_call) == (asked, asked)
    assert asked or (str(first.on), str(second.on)) == ("D2", "D3")
