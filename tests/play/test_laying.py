import pytest

from tosstable_scoring.cards import Card, Colour
from tosstable_scoring.slots import Slot

C3, D3, E3 = map(Slot.parse, ("C3", "D3", "E3"))


def faces(booth):
    return {str(slot): str(face) for slot, face in booth.board.laid.items()}


def test_the_winner_of_the_opening_flip_goes_last(booth):
    booth.start()
    booth.expect(headline="FLIP!")
    winner = Colour(booth.snapshot.flip.winner)
    booth.expect(headline=f"{winner.other.upper()} FIRST")
    booth.expect(step="lay", turn=winner.other)
    assert booth.hardware.pins.lamp(winner.other)
    assert not booth.hardware.pins.lamp(winner)


def test_a_card_that_touches_only_a_corner_must_move(booth):
    booth.start()
    booth.lay("7D", "C2")
    booth.expect(headline="MOVE CARD", laid=0)
    assert "C2" in booth.snapshot.screen.lines[0]
    booth.lift_card(Slot.parse("C2"))
    booth.lay("7D", "C3")
    booth.expect(laid=1, asking=None)


def test_cards_laid_under_one_arm_are_taken_in_a_legal_order(booth):
    booth.start()
    booth.hardware.hands.lay(Card.parse("KH"), Slot.parse("B3"))
    booth.lay("7D", "C3")
    booth.expect(laid=2)
    assert list(faces(booth)) == ["C3", "B3"]


@pytest.mark.parametrize(
    ("how", "headline"), [({"turn": 40}, "STRAIGHTEN"), ({"face_up": False}, "TURN IT UP")]
)
def test_a_badly_laid_card_waits_but_players_can_overrule(booth, how, headline):
    booth.start()
    booth.put_card(Card.parse("7D"), C3, **how)
    booth.expect(headline=headline, laid=0)
    booth.press("ok")
    booth.expect(laid=1)


def test_the_draw_pile_may_lie_on_the_mat(booth):
    booth.start()
    booth.put_card(Card.parse("2C"), Slot.parse("A1"), face_up=False)
    booth.lay("7D", "C3")
    booth.expect(laid=1, asking=None)


def test_a_laid_card_that_is_moved_is_not_a_second_card(booth):
    booth.start()
    booth.lay("7D", "C3")
    booth.lay("3S", "D2")
    booth.expect(laid=2)
    booth.lift_card(C3)
    booth.lay("7D", "E3")
    booth.wait(1)
    booth.expect(headline="PUT IT BACK", laid=2)


def test_a_redraw_costs_a_coin_but_never_the_last(booth):
    booth.start()
    booth.expect(step="lay")
    player = booth.board.first
    booth.press(*["change"] * 5)
    booth.expect(headline="NO REDRAW")
    assert booth.board.coins_left(player) == 1
    booth.press("undo")
    assert booth.board.coins_left(player) == 2


def test_an_undone_card_waits_to_be_lifted_even_through_a_power_cut(booth):
    booth.start()
    booth.lay("7D", "C3")
    booth.expect(laid=1)
    booth.press("undo")
    booth.cut_power()
    booth.power_on()
    booth.press("ok")
    booth.expect(headline="PICK IT UP", laid=0)
    booth.lift_card(C3)
    booth.expect(asking=None)
    booth.lay("8D", "C3")
    booth.expect(laid=1)
    assert faces(booth) == {"C3": "8D"}


@pytest.mark.parametrize(
    ("presses", "face"),
    [
        (["ok"], "7H"),
        (["change", "ok"], "7D"),
        (["change", "change", "change", "flip", "flip", "flip"], "A-black"),
    ],
)
def test_an_unsure_face_is_asked_and_never_guessed(booth, presses, face):
    booth.hardware.rig.misread["7D"] = {"sure": False, "guesses": (Card.parse("7H"), Card.parse("7D"))}
    booth.start()
    booth.lay("7D", "C3")
    booth.expect(headline="IS IT 7♥?")
    assert faces(booth) == {"C3": "None"}
    booth.press(*presses)
    booth.expect(asking=None)
    assert faces(booth) == {"C3": face}


def test_a_face_read_twice_puts_both_cards_in_doubt(booth):
    booth.hardware.rig.misread["8D"] = {"guesses": (Card.parse("7D"),)}
    booth.start()
    booth.lay("8D", "C3")
    booth.expect(laid=1)
    booth.lay("7D", "E3")
    booth.expect(asking="face", laid=2)
    booth.answer_faces()
    assert faces(booth) == {"C3": "8-red", "E3": "7D"}


def test_a_card_swapped_for_another_is_asked_about(tossing):
    tossing.hardware.hands.lift(C3)
    tossing.lay("KD", "C3")
    tossing.expect(headline="IS IT K♦?")


def test_an_eleventh_card_is_refused_and_takes_no_coin(tossing):
    tossing.lay("KD", "A3")
    tossing.expect(headline="TOO MANY")
    tossing.toss(onto="KD")
    tossing.expect(thrown=1, showing=(0, 0))


def test_a_coin_left_on_a_card_while_laying_is_no_throw(booth):
    booth.start()
    booth.toss(onto="hidden", by="red")
    booth.expect(headline="PICK IT UP", thrown=0)
    booth.lift_coin()
    booth.expect(asking=None)
