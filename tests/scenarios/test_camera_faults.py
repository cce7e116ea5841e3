"""What a hall does to a camera, played on moving frames through the whole table."""

import math

import numpy as np
import pytest

from tests.sensors.camera.decks import SIDES, abstract, ordinary, snap
from tosstable.config import CoinKind
from tosstable.messages.snapshot import Step
from tosstable.sensors.camera.face_crops import upright
from tosstable.sensors.camera.taught.lesson import gather
from tosstable.sensors.camera.taught.shelf import deck_path, save_deck
from tosstable.sim.camera import sprites
from tosstable.sim.world import Hand, Litter
from tosstable_scoring.cards import Card
from tosstable_scoring.slots import Slot

LAYOUT = {
    **{"7D": "C3", "KH": "B3", "2H": "D2", "9D": "C2", "AH": "E2"},
    **{"3S": "E3", "QC": "F3", "8C": "D4", "5S": "E4", "JS": "C4"},
}


def lay_all(booth):
    """With no pause between cards, which saves a reading for each."""
    booth.start()
    for face, slot in LAYOUT.items():
        booth.slots[face] = Slot.parse(slot)
        booth.hardware.hands.lay(Card.parse(face), Slot.parse(slot))
    booth.settle()
    booth.expect(step=Step.TOSS, laid=10, asking=None)


@pytest.fixture
def tossing(booth):
    """Every card is down, and one penny lies on the seven of diamonds."""
    lay_all(booth)
    booth.toss(onto="7D", by="red")
    booth.expect(thrown=1, showing=(7, 0))
    return booth


@pytest.fixture
def abstract_deck(monkeypatch):
    """The players' cards show triangles in place of ranks and suits."""

    def art(side):
        return ordinary(side) if side == "back" else abstract(side)

    def forget_textures():
        sprites._texture.cache_clear()
        sprites._card_cut_out.cache_clear()

    monkeypatch.setattr(sprites, "draw_card", lambda card: art(str(card or "back")))
    forget_textures()
    yield art
    forget_textures()


def on_card(booth, face, off=(0, 0)):
    x, y = booth.world.card_in(booth.slots[face]).at
    return x + off[0], y + off[1]


def never_changes(booth, board, seconds):
    assert not booth.wait_until(lambda: booth.board != board, seconds)


def play_goes_on(booth):
    booth.toss(onto="3S")
    booth.expect(thrown=2, showing=(7, 3), faults=[], asking=None)


def test_a_hand_that_reaches_in_or_rests_on_the_coin_is_no_move(tossing):
    booth, board = tossing, tossing.board
    booth.wave_hand(0.5)
    booth.world.hand = Hand(on_card(booth, "7D"), (-100, 700), press=100)
    booth.expect(headline="HANDS OFF")
    never_changes(booth, board, 1)

    booth.world.hand = None
    never_changes(booth, board, 0.5)
    play_goes_on(booth)


def test_a_table_cleared_slowly_and_half_way_uses_no_turn_and_starts_no_game(tossing):
    booth, board = tossing, tossing.board
    for faces in (("QC", "JS"), ("3S", "2H", "8C"), ("hidden",)):
        for face in faces:
            booth.lift_card(booth.slots[face])
        booth.wait(0.3)
        assert booth.board == board
    booth.sweep()
    booth.wait(0.3)
    booth.expect(step=Step.ATTRACT, within=120)
    assert not booth.wait_until(lambda: booth.snapshot.step is not Step.ATTRACT, 1)


def test_a_long_shadow_across_a_border_gives_the_right_card_or_a_close_call(tossing):
    booth = tossing
    booth.world.light.shadow = (5.0, 1.5)
    for count, (onto, beside) in enumerate((("3S", "QC"), ("7D", "KH"), ("9D", "2H")), start=2):
        booth.toss(onto=onto, beside=beside, share=0.56)
        booth.expect(thrown=count)
        coin = booth.board.coins[-1]
        assert booth.slots[onto] in (coin.on, *coin.place.rivals)


def test_cards_stay_read_and_no_coin_appears_as_the_light_changes(tossing):
    booth, board, light = tossing, tossing.board, tossing.world.light
    for light.brightness in (0.25, 2.0):
        never_changes(booth, board, 1.6)
    for step in range(1, 9):
        light.tint = (1 + 0.04 * step, 1, 1 - 0.05 * step)
        never_changes(booth, board, 0.1)
    for x in (-500, -350, -200, -100):
        light.shade = (x, 30)
        never_changes(booth, board, 0.25)
    play_goes_on(booth)


@pytest.mark.parametrize("hz", [100, 120])
def test_stillness_is_found_under_flickering_lamps_whatever_mains_hz_says(booth, hz):
    light = booth.world.light
    light.flicker, light.flicker_hz = 0.5, hz
    light.brightness = 8 if hz == 120 else 1  # So bright that the exposure is shorter than a ripple.
    booth.wait(2)
    booth.start()
    booth.lay("7D", "C3")
    booth.expect(laid=1, within=1)

    assert booth.board.laid == {Slot.parse("C3"): Card.parse("7D")}
    assert not booth.snapshot.seen.coins


def test_a_bumped_mast_is_registered_again_and_covered_markers_are_named(tossing):
    booth, board, world = tossing, tossing.board, tossing.world
    world.bumped_at, world.mast_shift, world.mast_turn = world.now, (28, -9), 2
    never_changes(booth, board, 1)
    markers = world.settings.mat.markers
    world.litter.append(Litter("leaflet", markers[0]))
    never_changes(booth, board, 0.4)
    booth.expect(faults=[], asking=None)

    world.litter += [Litter("leaflet", markers[marker]) for marker in (1, 4, 5)]
    assert booth.wait_until(
        lambda: [fault.headline for _, fault in booth.snapshot.faults] == ["Markers covered"]
    )
    booth.toss(onto="3S")
    booth.expect(thrown=2, showing=(7, 3))
    world.litter.clear()
    booth.expect(thrown=2, showing=(7, 3), faults=[])


def test_a_coin_that_knocks_another_or_lands_on_it_leaves_both_counted(tossing):
    booth, physics = tossing, tossing.hardware.physics
    penny = booth.world.coins[0]
    dime = physics.place(CoinKind.DIME, (penny.at[0] + 30, penny.at[1]))
    dime.velocity, dime.rested_at = (-700.0, 0.0, 0.0), None
    booth.settle()
    assert booth.world.landing(penny).on == booth.slots["KH"]
    booth.expect(thrown=2, showing=(13 + 7, 0))

    booth.put_coin(CoinKind.PENNY, (dime.at[0] + 2, dime.at[1] + 6))
    booth.expect(thrown=3, showing=(13 + 7 + 7, 0))
    booth.wave_hand(0.1)
    never_changes(booth, booth.board, 0.4)


def test_coins_on_both_indices_and_an_edge_leave_the_card_read_even_after_a_power_cut(tossing):
    booth, faces = tossing, tossing.board.laid
    for kind, off in (("dime", (-24, -33)), ("penny", (24, 33)), ("dime", (-27, 2))):
        booth.put_coin(CoinKind(kind), on_card(booth, "7D", off))
    booth.expect(thrown=4, showing=(28, 0), asking=None)

    booth.cut_power()
    booth.power_on()
    booth.press("ok")
    booth.expect(step=Step.TOSS, thrown=4, showing=(28, 0), asking=None)
    assert booth.board.laid == faces


def test_a_card_that_a_hit_nudges_is_followed(tossing):
    booth = tossing
    queen = booth.world.card_in(booth.slots["QC"])
    booth.put_coin(CoinKind.DIME, on_card(booth, "QC", (45, 0)))
    booth.expect(thrown=2, showing=(7, 0))

    queen.at, queen.turn = (queen.at[0] + 7, queen.at[1] + 2), queen.turn + 3
    booth.toss(onto="2H")
    booth.expect(thrown=3, showing=(9, 12), asking=None)
    (seen,) = (card for card in booth.snapshot.seen.cards if card.slot == queen.slot)
    assert math.dist(np.mean(seen.corners, axis=0), queen.at) < 0.4


def test_a_quarter_a_ring_and_a_wrapper_are_not_throws(tossing):
    booth, board = tossing, tossing.board
    for kind, face in (("quarter", "8C"), ("ring", "AH"), ("wrapper", "KH")):
        booth.world.litter.append(Litter(kind, on_card(booth, face, (3, 8))))
        never_changes(booth, board, 0.4)
    assert booth.snapshot.seen.litter
    booth.toss(onto="3S")
    booth.expect(thrown=2, showing=(7, 3))


def test_an_unfamiliar_deck_is_asked_about_and_then_taught(open_booth, abstract_deck):
    booth = open_booth()
    booth.start()
    booth.lay("7D", "C3")
    booth.expect(laid=1, asking="face")
    booth.answer_faces()
    assert booth.board.laid[Slot.parse("C3")].rank is Card.parse("7D").rank

    booth.cut_power()
    canvases = {side: upright(*snap(abstract_deck(side))) for side in SIDES}
    path = deck_path(booth.stepped.data, "triangles")
    path.parent.mkdir(parents=True, exist_ok=True)
    save_deck(path, gather([canvases]))
    booth.power_on()
    booth.press("ok")
    booth.lay("3S", "E3")
    booth.expect(laid=2, asking=None)
    assert booth.board.laid[Slot.parse("E3")] == Card.parse("3S")


def test_a_capture_that_blocks_is_restarted_with_the_score_kept_and_old_frames_dropped(tossing):
    booth = tossing
    booth.unplug("sensor")
    booth.expect(faults=["sensor"], thrown=1, showing=(7, 0))
    booth.toss(onto="3S")

    booth.plug_in("sensor")
    booth.wait_until(lambda: booth.snapshot.seen)
    assert len(booth.snapshot.seen.coins) == 2
    booth.expect(faults=[], thrown=2, showing=(7, 3))


def test_red_suits_and_copper_survive_the_cameras_order_of_colours(tossing):
    assert tossing.hardware.rig.camera.config["main"]["format"] == "RGB888"
    assert tossing.board.laid == {Slot.parse(slot): Card.parse(face) for face, slot in LAYOUT.items()}
    (coin,) = tossing.snapshot.seen.coins
    assert (coin.kind, coin.kind_sure) == (CoinKind.PENNY, True)
