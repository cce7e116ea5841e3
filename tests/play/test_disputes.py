import pytest

from tosstable_scoring.cards import Colour


@pytest.fixture
def close_call(tossing):
    tossing.toss(onto="7D", beside="KH", share=0.51)
    tossing.expect(thrown=1)
    tossing.miss_the_rest()
    tossing.expect(headline="ON 7♦?")
    return tossing


@pytest.mark.parametrize(("presses", "red"), [(["ok"], 7), (["change", "ok"], 13)])
def test_players_agree_on_a_close_call(close_call, presses, red):
    close_call.press(*presses)
    close_call.wait(1)
    close_call.expect(headline="ALL AGREED?", showing=(red, 0))


def test_a_flips_winner_chooses_only_among_cards_that_the_coin_is_on(close_call):
    close_call.press("flip")
    winner = close_call.snapshot.flip.winner
    close_call.expect(headline=f"{winner.upper()} CALLS", turn=winner)
    offers = set()
    for _ in range(5):
        offers |= set(close_call.snapshot.asking.answers)
        close_call.press("change")
    assert offers == {"C3", "B3"}
    close_call.press("ok")
    close_call.expect(headline="ALL AGREED?", showing=(13, 0))


def test_a_dispute_is_flipped_once_whatever_is_pressed_undone_or_restarted(close_call):
    winners = set()
    for _ in range(8):
        close_call.press("flip")
        close_call.cut_power()  # In mid-animation.
        close_call.power_on()
        close_call.press("ok", "flip")
        winners.add(close_call.board.dispute.caller)
        close_call.press("undo")
    assert len(winners) == 1


def test_flips_fall_both_ways(booth):
    firsts = set()
    for _ in range(12):
        booth.start()
        firsts.add(booth.board.first)
        booth.clear_table()
        booth.expect(step="attract")
    assert firsts == set(Colour)


def test_flip_at_the_check_offers_the_closest_call_first(tossing):
    tossing.toss(onto="7D", beside="KH", share=0.9)
    tossing.toss(onto="3S", beside="QC", share=0.65)
    tossing.toss(onto="AH")
    tossing.expect(thrown=3)
    tossing.miss_the_rest()
    tossing.press("flip")
    assert tossing.snapshot.asking.answers == ("2",)
    tossing.press("change")
    assert tossing.snapshot.asking.answers == ("1",)


@pytest.mark.parametrize(("call", "thrown"), [("ok", 1), ("change", 0)])
def test_a_challenged_throw_stands_or_is_thrown_again(tossing, call, thrown):
    thrower = tossing.board.turn
    tossing.toss(onto="7D")
    tossing.expect(thrown=1)
    tossing.press("flip")
    tossing.expect(asking="throw")
    tossing.wait(1)
    tossing.press(call)
    tossing.wait(1)
    tossing.expect(thrown=thrown, asking=None if thrown else "stray coin")
    assert tossing.board.coins_left(thrower) == 5 - thrown


def test_each_player_has_one_challenge(tossing):
    for expected in ("FLIP!", "NO FLIP"):
        thrown = len(tossing.board.coins)
        tossing.toss(onto="7D", by="red")
        tossing.expect(thrown=thrown + 1)
        tossing.wait(2)
        tossing.press("flip")
        tossing.expect(headline=expected)
        tossing.press("ok")


def test_with_nothing_to_dispute_flip_is_a_plain_flip(booth):
    booth.press("flip")
    booth.expect(headline=booth.snapshot.flip.winner.upper())
    booth.expect(step="attract", asking=None)


def test_a_result_can_be_corrected(tossing):
    tossing.toss(onto="7D")
    tossing.expect(thrown=1)
    tossing.finish()
    tossing.press("change")
    while tossing.snapshot.asking.answers != ("C3",):
        tossing.press("change")
    tossing.press("ok", "change", "ok", "ok")
    tossing.expect(headline="BLACK WINS", showing=(0, 2))
    tossing.press("change")
    while tossing.snapshot.asking.answers != ("1",):
        tossing.press("change")
    tossing.press("ok", "ok")
    tossing.expect(headline="A DRAW", showing=(0, 0))
    assert tossing.stepped.table.totals().corrections == 2


def test_the_winner_of_a_quick_challenge_is_heard_at_once(tossing):
    tossing.toss(onto="7D")
    tossing.expect(thrown=1)
    tossing.press("flip")
    tossing.expect(asking="throw")
    assert tossing.snapshot.takes_ok
