"""What a hall does to a camera."""

import math
from statistics import fmean

import pytest

from tosstable.config import CoinKind

pytestmark = pytest.mark.sensors("camera")


def play_goes_on(booth):
    booth.toss(onto="3S")
    booth.expect(thrown=2, showing=(7, 3), faults=[], asking=None)


def test_a_table_cleared_slowly_and_half_way_uses_no_turn_and_starts_no_game(tossing):
    booth = tossing
    for faces in (("QC", "JS"), ("3S", "2H", "8C"), ("hidden",)):
        with booth.no_move(0.3):
            for face in faces:
                booth.lift_card(booth.slots[face])
    booth.clear_table()
    booth.expect(step="attract")
    assert not booth.wait_until(lambda: booth.snapshot.step != "attract", 1)


def test_a_long_shadow_across_a_border_gives_the_right_card_or_a_close_call(tossing):
    booth = tossing
    booth.change_light("side")
    for count, (onto, beside) in enumerate((("3S", "QC"), ("7D", "KH"), ("9D", "2H")), start=2):
        booth.toss(onto=onto, beside=beside, share=0.56)
        booth.expect(thrown=count)
        coin = booth.board.coins[-1]
        assert booth.slots[onto] in (coin.on, *coin.place.rivals)


def test_cards_stay_read_and_no_coin_appears_as_the_light_changes(tossing):
    for lighting, seconds in (("dim", 1.6), ("bright", 1.6), ("warm", 0), ("shaded", 0)):
        with tossing.no_move(seconds):
            tossing.change_light(lighting)
    play_goes_on(tossing)


# In a glare the exposure is shorter than a ripple.
@pytest.mark.parametrize("lights", ["flicker-100", "flicker-120 glaring"])
def test_stillness_is_found_under_flickering_lamps_whatever_mains_hz_says(booth, lights):
    for lighting in lights.split():
        booth.change_light(lighting)
    booth.wait(2)
    booth.start()
    booth.lay("7D", "C3")
    booth.expect(laid=1, within=1)

    assert [str(face) for face in booth.board.laid.values()] == ["7D"]
    assert not booth.snapshot.seen.coins


def test_a_bumped_mast_is_registered_again_and_covered_markers_are_named(tossing):
    booth = tossing
    with booth.no_move():
        booth.bump_mast()
    with booth.no_move(0.4):
        booth.cover_markers("top left")
    booth.expect(faults=[], asking=None)

    booth.cover_markers("top right", "bottom left", "bottom right")
    booth.expect(warnings=["Markers covered"])
    booth.toss(onto="3S")
    booth.expect(thrown=2, showing=(7, 3))
    booth.lift_litter()
    booth.expect(thrown=2, showing=(7, 3), faults=[])


def test_a_coin_that_knocks_another_or_lands_on_it_leaves_both_counted(tossing):
    booth = tossing
    booth.knock_coin(CoinKind.DIME, to=booth.slots["KH"])
    booth.expect(thrown=2, showing=(13 + 7, 0))

    booth.stack_coin(CoinKind.PENNY)
    booth.expect(thrown=3, showing=(13 + 7 + 7, 0))
    with booth.no_move(0.4):
        booth.wave_hand(0.1)


def test_coins_on_both_indices_and_an_edge_leave_the_card_read_even_after_a_power_cut(tossing):
    booth, faces = tossing, tossing.board.laid
    booth.toss(onto="7D", by="black", spot="over the top left corner of")
    booth.toss(onto="7D", by="red", spot="over the bottom right corner of")
    booth.toss(onto="7D", by="black", spot="across the left edge of")
    booth.expect(thrown=4, showing=(28, 0), asking=None)

    booth.cut_power()
    booth.power_on()
    booth.press("ok")
    booth.expect(step="toss", thrown=4, showing=(28, 0), asking=None)
    assert booth.board.laid == faces


def test_a_card_that_a_hit_nudges_is_followed(tossing):
    booth, queen = tossing, tossing.slots["QC"]

    def middle():
        (card,) = (card for card in booth.snapshot.seen.cards if card.slot == queen)
        return list(map(fmean, zip(*card.corners, strict=True)))

    booth.toss(onto="QC", by="black", spot="just clear of the right edge of")
    booth.expect(thrown=2, showing=(7, 0))
    x, y = middle()

    booth.nudge_card(queen, 7)
    booth.toss(onto="2H")
    booth.expect(thrown=3, showing=(9, 12), asking=None)
    assert math.dist(middle(), (x + 7, y)) < booth.slack_mm


def test_a_quarter_a_ring_and_a_wrapper_are_not_throws(tossing):
    booth = tossing
    for thing, face in (("quarter", "8C"), ("ring", "AH"), ("wrapper", "KH")):
        with booth.no_move(0.4):
            booth.put_litter(thing, booth.slots[face])
    assert booth.snapshot.seen.litter
    booth.toss(onto="3S")
    booth.expect(thrown=2, showing=(7, 3))


def test_red_suits_and_copper_survive_the_cameras_order_of_colours(booth):
    places = booth.lay_out_slots(["7D", "3S", "KH", "QC", "2H", "8C", "9D", "5S", "AH", "JS"])
    booth.start()
    booth.lay_all(places)
    booth.expect(step="toss", asking=None)
    assert {str(face): slot for slot, face in booth.board.laid.items()} == places

    booth.toss(onto="7D", by="red")
    booth.expect(thrown=1, showing=(7, 0))
    (coin,) = booth.snapshot.seen.coins
    assert (coin.kind, coin.kind_sure) == (CoinKind.PENNY, True)
