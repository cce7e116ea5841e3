import pytest

from tests.scoring.lines import deck_line, names, play, refused
from tosstable_scoring.cards import DECK, Card, Colour
from tosstable_scoring.game import Quarrels
from tosstable_scoring.pennies_and_dimes import PenniesAndDimes
from tosstable_scoring.pennies_and_dimes.moves import Toss
from tosstable_scoring.pennies_and_dimes.pieces import Place
from tosstable_scoring.pennies_and_dimes.state import Phase
from tosstable_scoring.record import words_of
from tosstable_scoring.slots import Slot

GAME = PenniesAndDimes()
NEW = "game pennies-and-dimes"
# The hidden card, Red's seven, Black's seven, then the draw pile.
DEALT = f"{NEW}; {deck_line('9C  7D KH 2H 9D AH 2S 3C  3S QC 8C 5S JS 4H 4D  6H 6D 6S 6C', DECK)}; first red"
READY = f"{DEALT}; red discard 2S 3C; black discard 4H 4D"
LAYS = """red lay 7D C3; black lay 3S E3; red lay KH B3; black lay QC F3; red lay 2H D2;
    black lay 8C D4; red lay 9D C2; black lay 5S E4; red lay AH E2; black lay JS C4"""
LAID = f"{READY}; {LAYS}"
WITNESSED = f"{NEW}; first red; {LAYS}"


def tosses(*places):
    """Ten throws in turn. Those not named miss."""
    places = [*places, *["miss"] * (10 - len(places))]
    return ";".join(f"{('red', 'black')[index % 2]} toss {place}" for index, place in enumerate(places))


def scores(*parts):
    outcome = play(*parts).outcome
    return outcome.scores["red"], outcome.scores["black"]


def test_each_player_sees_only_their_own_hand():
    state = play(READY).state
    assert names(GAME.view(state, "red").hand) == "7D KH 2H 9D AH"
    assert names(GAME.view(state, "black").hand) == "3S QC 8C 5S JS"
    assert GAME.view(state).hand == ()


def test_a_redraw_costs_a_coin_and_no_turn():
    state = play(READY, "red redraw 2H; red redraw 6H").state
    assert names(GAME.view(state, "red").hand) == "7D KH 9D AH 6D"
    assert (state.board.coins_left(Colour.RED), state.board.turn) == (3, Colour.RED)


def test_a_trade_is_free_and_may_come_out_of_turn():
    state = play(READY, "black trade 3S 2H").state
    assert Card.parse("3S") in GAME.view(state, "red").hand
    assert Card.parse("2H") in GAME.view(state, "black").hand
    assert (state.board.coins_left(Colour.BLACK), state.board.turn) == (5, Colour.RED)


def test_either_colour_may_be_laid():
    board = play(READY, "red trade 2H 3S; red lay 3S C3").state.board
    assert board.laid == {Slot.parse("C3"): Card.parse("3S")}


def test_whoever_lays_first_tosses_first():
    swapped = LAYS.replace("red", "was").replace("black", "red").replace("was", "black")
    assert play(NEW, "first black", swapped).state.board.turn is Colour.BLACK


def test_the_player_with_coins_left_throws_them_all():
    redraws = "red redraw 2H; red redraw 6H; red redraw 6D"
    throws = "red toss C3; black toss E3; red toss C3" + "; black toss E3" * 4
    assert scores(READY, redraws, LAYS.replace("2H", "6S"), throws, "lock") == (14, 15)


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        (["E3", "C3"], (7, 3)),
        (["C3", "C3"], (14, 0)),
        (["C4", "F3"], (0, 11 + 12)),
        (["B3", "E2"], (13 + 14, 0)),
        (["D3"], (0, 9)),
    ],
    ids=["whoever threw", "every coin", "jack and queen", "king and ace", "hidden card"],
)
def test_coins_score_for_the_colour_of_their_card(places, expected):
    assert scores(LAID, tosses(*places), "lock") == expected


def test_once_per_card_scores_each_card_once():
    assert scores(NEW, "option once-per-card; first red", LAYS, tosses("C3", "C3", "E3"), "lock") == (7, 3)


def test_the_higher_total_wins_and_equal_totals_draw():
    assert play(LAID, tosses("C3", "E3"), "lock").outcome.winners == ("red",)
    assert play(LAID, tosses("C2", "D3"), "lock").outcome.winners == ("red", "black")


def test_the_hidden_card_neither_scores_nor_shows_before_the_lock():
    played = play(LAID, tosses("D3", "C3"))
    assert (played.outcome.finished, played.outcome.winners) == (False, ())
    assert played.outcome.scores == {"red": 7, "black": 0}
    assert "'9C'" not in repr(GAME.view(played.state, "red"))


def test_only_final_positions_count():
    assert scores(LAID, tosses("C3", "miss"), "knock 1 miss; knock 2 F3; lock") == (0, 12)


@pytest.mark.parametrize(
    ("before", "line", "because"),
    [
        (NEW, "deck AS 2S", "this one has 2"),
        (NEW, deck_line("AS AS", DECK), "AS twice"),
        (DEALT, deck_line("", DECK), "already dealt"),
        (DEALT, "first black", "already goes first"),
        (NEW, "red lay 7D C3", "who goes first"),
        (DEALT, "red lay 7D C3", "discard two cards before"),
        (DEALT, "red discard 2S 2S", "does not hold 2S"),
        (READY, "red discard 7D KH", "already discarded"),
        (READY, "option once-per-card", "fixed before play"),
        (NEW, "option wild", "no option 'wild'"),
        (NEW, "grid 6 5", "odd sides"),
        (NEW, "grid 3 3", "at least 11 slots"),
        (READY, "black lay 3S C3", "Red's turn"),
        (READY, "red lay 3S C3", "does not hold 3S"),
        (READY, "red lay ? C3", "name the card"),
        (READY, "red lay 7D C2", "Corners don't count"),
        (READY, "red lay 7D D3", "already holds"),
        (READY, "red lay 7D D2; black lay 3S D1; red lay KH H1", "outside the grid"),
        (READY, "black redraw 3S", "Red's turn"),
        (READY, "red redraw ?", "name the card"),
        (READY, "red redraw 2H; red redraw 6H; red redraw 6D; red redraw 6S; red redraw 6C", "keep one coin"),
        (READY, "red trade 3S QC", "Red does not hold 3S"),
        (READY, "red trade 7D KH", "Black does not hold KH"),
        (READY, "red toss miss", "all ten cards"),
        (LAID, "red redraw 2H", "laying is over"),
        (LAID, "red trade 2H 3S", "laying is over"),
        (LAID, "black toss C3", "Red's turn to toss"),
        (LAID, "red toss A1", "no card in A1"),
        (LAID, "red toss C3; knock 2 C3", "Coin 2 is not in play"),
        (LAID, "red toss C3; lock", "Every coin must be thrown"),
        (LAID, f"{tosses()}; red toss C3", "no coins left"),
        (LAID, f"{tosses()}; lock; knock 1 C3", "locked"),
        (LAID, f"{tosses()}; lock; reveal 9C", "no deck line"),
        (LAID, "red toss C3 at 1", "does not belong here"),
        (LAID, "red toss", "Write it like `red toss C3`"),
        (f"{NEW}; first red", "red discard 2S 3C", "hands are unseen"),
        (f"{NEW}; first red", "red trade 2S 3C", "hands are unseen"),
        (f"{NEW}; first red", "red refund", "no paid coin"),
        (f"{NEW}; first red", "red lay 7D C3; black lay 7D E3", "already in C3"),
        (WITNESSED, "reveal 9C", "Lock the coins"),
        (WITNESSED, "lock; reveal 9C; reveal 9S", "already revealed"),
        (WITNESSED, "face A1 9C", "no card in A1"),
    ],
    ids=lambda text: text[-30:],
)
def test_an_illegal_line_is_refused_with_its_reason(before, line, because):
    refused(before, line, because=because)


def test_a_table_does_not_enforce_the_order_of_tosses_or_wait_for_every_coin():
    outcome = play(WITNESSED, "black toss E3; black toss E3; lock").outcome
    assert (outcome.finished, outcome.scores) == (True, {"red": 0, "black": 6})


def test_a_table_needs_the_reveal_only_when_a_coin_is_on_the_hidden_card():
    assert not play(WITNESSED, "red toss D3; lock").outcome.finished
    assert play(WITNESSED, "red toss D3; lock; reveal 9C").outcome.winners == ("black",)


def test_an_unknown_face_holds_up_the_result_only_under_a_coin():
    unknown = WITNESSED.replace("7D", "?").replace("KH", "?")
    assert play(unknown, "red toss C3; lock").state.board.faces_needed == (Slot.parse("C3"),)
    outcome = play(unknown, "red toss C3; lock; face C3 7-red").outcome
    assert (outcome.finished, outcome.scores["red"]) == (True, 7)


def test_a_refund_returns_a_redraws_coin():
    board = play(NEW, "first red; red redraw ?; red redraw ?; red refund").state.board
    assert board.coins_left(Colour.RED) == 4


def test_a_coin_that_was_never_thrown_goes_back_to_its_owner():
    board = play(WITNESSED, "red toss C3; remove 1").state.board
    assert (board.coins_left(Colour.RED), board.turn, board.scores[Colour.RED]) == (5, Colour.RED, 0)


def test_a_close_call_must_be_settled_before_the_lock():
    close = tosses("C3 or B3")
    refused(LAID, close, "lock", because="too close to call")
    assert scores(LAID, close, "agree 1 B3; lock") == (13, 0)
    assert GAME.quarrels(play(LAID, close, "agree 1 B3").state) == Quarrels()


def test_agreed_corrections_need_no_flip_and_are_counted():
    played = play(WITNESSED, "red toss C3; lock; agree 1 E3; face E3 4S")
    assert played.outcome.scores == {"red": 0, "black": 4}
    assert GAME.quarrels(played.state) == Quarrels(disputes=0, corrections=2)


STRADDLE = tosses("C3 at -99 0 covers C3 55% covers B3 40%", "E3 at 60 50 covers E3 4%")


def test_the_flips_winner_calls_a_disputed_landing():
    played = play(
        LAID, STRADDLE, "dispute 1 flip black; black call B3; dispute 2 flip red; red call miss; lock"
    )
    assert played.outcome.scores == {"red": 13, "black": 0}
    assert GAME.quarrels(played.state) == Quarrels(disputes=2)


@pytest.mark.parametrize(
    ("lines", "because"),
    [
        ("red toss C3; dispute 1 flip red", "after the last throw"),
        (f"{STRADDLE}; dispute 1 flip black; red call C3", "Black won the flip"),
        (f"{STRADDLE}; dispute 1 flip black; lock", "must make the call first"),
        (f"{STRADDLE}; dispute 1 flip black; black call E3", "can only be called C3, B3."),
        (f"{STRADDLE}; dispute 1 flip black; black call miss", "can only be called C3, B3."),
        (f"{STRADDLE}; dispute 1 flip black; black call stands", "No throw is in dispute"),
        (f"{STRADDLE}; dispute 1 flip red; red call C3; dispute 1 flip black", "already been disputed"),
        ("red toss C3; red challenge flip red", "opponent's latest throw"),
        ("red toss C3; black toss E3; black challenge flip red", "opponent's latest throw"),
        ("red toss C3; black challenge flip red; red call stands; black challenge flip red", "already been"),
        (
            "red toss C3; black challenge flip red; red call again; red toss C3; black challenge flip red",
            "no challenge left",
        ),
    ],
    ids=lambda text: text[-30:],
)
def test_disputes_keep_to_the_rulings(lines, because):
    refused(LAID, lines, because=because)


def test_a_challenged_throw_stands_or_is_thrown_again_and_knocked_coins_stay_put():
    throws = "red toss C3; black toss E3; knock 1 B3; red challenge flip red"
    assert scores(LAID, throws, "red call stands") == (13, 3)
    board = play(LAID, throws, "red call again").state.board
    assert board.scores == {Colour.RED: 13, Colour.BLACK: 0}
    assert (board.turn, board.coins_left(Colour.BLACK), board.phase) == (Colour.BLACK, 5, Phase.TOSS)


def test_house_rules_are_named_so_that_scores_are_ranked_apart():
    assert GAME.house_rules(play(NEW).state) == "standard"
    state = play(NEW, "option centre-on-card; grid 5 5; challenges 2").state
    assert GAME.house_rules(state) == "centre-on-card, 5x5, 2 challenges"
    assert state.board.grid.middle == Slot.parse("C3")


@pytest.mark.parametrize(
    "line",
    [
        "option once-per-card",
        "grid 9 7",
        "challenges 0",
        "red redraw ?",
        "red refund",
        "red trade 7C 8H",
        "red lay ? C3",
        "face C3 7-red",
        "red toss C3 or miss or C4 at -66.25 40.5 covers C3 3% gone",
        "knock 2 miss",
        "agree 2 miss",
        "remove 2",
        "red challenge flip black",
        "black call again",
        "dispute 2 flip black",
        "black call miss",
        "reveal 10-black",
    ],
)
def test_a_tables_line_prints_as_it_was_read(line):
    assert str(GAME.parse(words_of(line))) == line


def test_a_position_of_any_precision_can_be_read_back():
    line = str(Toss(Colour.RED, Place(None, at=(1e-7, -123.45678))))
    assert GAME.parse(words_of(line)).place.at == (0, -123.46)
