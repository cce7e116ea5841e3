import pytest

from tosstable.config import CoinKind
from tosstable.messages.buttons import Press
from tosstable_scoring.cards import Colour


def test_a_clean_game_takes_one_press(tossing):
    for count, face in enumerate(["7D", "7D", "KH", "3S", "QC", "AH", "hidden", "2H", "JS", "9D"], start=1):
        tossing.toss(onto=face)
        tossing.expect(thrown=count)
    tossing.expect(headline="ALL AGREED?", showing=(52, 26))
    tossing.wait(2)
    tossing.press("ok")
    tossing.expect(step="reveal")
    tossing.turn_card(tossing.slots["hidden"])
    tossing.expect(headline="RED WINS", showing=(52, 35))
    tossing.clear_table()
    tossing.expect(step="attract")


def test_ok_from_habit_skips_nobody(tossing):
    tossing.toss(onto="7D")
    tossing.expect(thrown=1)
    tossing.push(Press.OK)
    tossing.wait(2)
    tossing.expect(thrown=1)
    tossing.push(Press.OK)
    tossing.expect(thrown=2)


def test_a_throw_out_of_turn_counts_for_its_thrower(tossing):
    waiting = tossing.board.turn.other
    tossing.toss(onto="7D", by=waiting)
    tossing.expect(thrown=1, showing=(7, 0))
    assert tossing.board.coins_left(waiting) == 4


def test_a_knocked_coin_counts_where_it_ends(tossing):
    tossing.toss(onto="7D", by="red")
    tossing.expect(showing=(7, 0))
    tossing.world.coins[0].at = tossing.settings.mat.centre(tossing.slots["KH"])
    tossing.toss(onto="3S", by="black")
    tossing.expect(thrown=2, showing=(13, 3))


def test_a_coin_that_vanishes_is_asked_about(tossing):
    tossing.toss(onto="7D")
    tossing.expect(thrown=1)
    tossing.lift_coin()
    tossing.expect(showing=(0, 0))
    tossing.miss_the_rest()
    tossing.expect(headline="A MISS?")
    tossing.press("change", "ok")
    tossing.expect(headline="ALL AGREED?", showing=(7, 0))


def test_a_coin_after_the_count_ran_out_is_asked_about(tossing):
    tossing.miss_the_rest()
    tossing.toss(onto="KH", by="red")
    tossing.expect(headline="ON K♥?", thrown=10)


def test_a_redraw_pressed_by_mistake_costs_no_throw(booth):
    booth.start()
    booth.expect(step="lay")
    payer = booth.board.first
    booth.press("change")
    slots = ["C3", "E3", "B3", "F3", "D2", "D4", "C2", "E4", "E2", "C4"]
    for face, slot in zip(["7D", "3S", "KH", "QC", "2H", "8C", "9D", "5S", "AH", "JS"], slots, strict=True):
        booth.lay(face, slot)
    booth.expect(step="toss")
    for count in range(1, 6):
        booth.toss(onto="7D", by=payer)
        booth.expect(thrown=count, showing=(7 * count, 0))


def test_an_undone_toss_is_not_counted_again_until_it_is_rethrown(tossing):
    tossing.toss(onto="7D")
    tossing.expect(thrown=1)
    tossing.press("undo")
    tossing.expect(headline="PICK IT UP", thrown=0)
    tossing.lift_coin()
    tossing.expect(asking=None)
    tossing.toss(onto="KH")
    tossing.expect(thrown=1, showing=(13, 0))


def test_lifting_the_coins_before_the_lock_loses_none(tossing):
    for face in ("7D", "hidden"):
        tossing.toss(onto=face)
    tossing.expect(thrown=2)
    tossing.miss_the_rest()
    tossing.turn_card(tossing.slots["hidden"])
    tossing.wait(1)
    tossing.press("ok")
    tossing.expect(step="result", showing=(7, 9))


def test_an_arm_over_the_table_gets_hands_off(tossing):
    tossing.hardware.hands.reach((0, 0), stay=5)
    tossing.expect(headline="HANDS OFF")
    tossing.expect(headline=f"{tossing.board.turn.upper()}: TOSS", thrown=0)


@pytest.mark.parametrize(("option", "red"), [(None, 27), ("once-per-card", 20), ("centre-on-card", 14)])
def test_house_options(open_booth, option, red):
    booth = open_booth(rules={"options": [option] if option else []})
    booth.lay_out()
    booth.toss(onto="7D")
    booth.toss(onto="7D")
    x, y = booth.settings.mat.centre(booth.slots["KH"])
    booth.put_coin(CoinKind.PENNY, (x - 37, y))
    booth.expect(thrown=3, showing=(red, 0))


def test_a_grid_asks_only_for_faces_that_hold_coins(open_booth):
    booth = open_booth(sensor="ir")
    booth.lay_out()
    for face in ("7D", "JS", "hidden"):
        booth.toss(onto=face)
    booth.expect(thrown=3, showing=(0, 0))
    booth.finish()
    booth.expect(showing=(7, 20))
    assert sum(face is not None for face in booth.board.cards.values()) == 3


def test_the_buzzer_ticks_for_a_coin_and_the_lamp_changes_sides(tossing):
    pins, thrower = tossing.hardware.pins, tossing.board.turn
    tossing.wait(1)
    assert not pins.buzzing
    tossing.hardware.physics.throw(CoinKind.thrown_by(thrower), (0, 0))
    assert tossing.wait_until(lambda: pins.buzzing)
    assert [player for player in Colour if pins.lamp(player)] == [thrower.other]
    assert tossing.wait_until(lambda: not pins.buzzing, 0.2)
