import pytest

from tests.scoring.lines import play, refused
from tosstable_scoring.team_pennies import TeamPennies

GAME = TeamPennies()
NEW = "game team-pennies"
FIRST = f"{NEW}; first p1"


def trades(starter, count):
    return ";".join(f"p{(starter - 1 + turn) % 4 + 1} trade ?" for turn in range(count))


def rounds(*winners):
    """Witnessed rounds from P1's start. None is a drawn one."""
    lines = []
    for index, winner in enumerate(winners):
        starter = index % 4 + 1
        lines += ["round ?", f"p{starter} call; {winner} wins" if winner else trades(starter, 24)]
    return ";".join(lines)


@pytest.mark.parametrize(
    ("lines", "winner"),
    [
        ("round HT HH HT TT; p1 call", "odd"),
        ("round HT HH HT HH; p1 call", "odd"),
        ("round HT HH TH TT; p1 call", "even"),
        ("round HT HH HH TT; p1 call", "even"),
        ("round HT HH HH TT; p1 trade outer p2 call", "odd"),
        ("round HT HH HH TT; p1 trade outer p4 call", "even"),
        ("round HT HH HH HT; p1 trade outer p2; p2 call", "even"),
        ("round ?; p1 trade ?; p2 trade inner p3 call; odd wins", "odd"),
    ],
)
def test_a_right_call_wins_the_round_and_a_wrong_one_loses_it(lines, winner):
    assert play(FIRST, lines).outcome.scores == {"odd": 0, "even": 0} | {winner: 1}


def test_a_round_is_drawn_after_24_turns_and_the_24th_may_still_call():
    assert play(FIRST, "round ?", trades(1, 23)).state.board.turn == "p4"
    assert play(FIRST, "round ?", trades(1, 24)).state.board.results[0].winner is None
    assert play(FIRST, "round ?", trades(1, 24) + " call; even wins").outcome.scores["even"] == 1


@pytest.mark.parametrize(
    ("winners", "expected"),
    [
        (["odd"] * 3, ("odd",)),
        (["odd", None, "odd", None], ()),
        (["even", None, "odd", None, "even"], ("even",)),
        (["even", None, "odd", "odd", "even"], ("odd", "even")),
    ],
)
def test_first_to_three_wins_or_else_most_of_five_rounds(winners, expected):
    assert play(FIRST, rounds(*winners)).outcome.winners == expected


def test_a_seat_sees_its_opponents_coins_and_never_its_partners():
    one, other = (play(FIRST, f"round HT HH {p3} TT; p1 trade inner p4").state for p3 in ("HH", "TT"))
    assert list(GAME.view(one, "p1").coins) == ["p1", "p2", "p4"]
    assert GAME.view(one, "p1") == GAME.view(other, "p1")
    assert GAME.legal_moves(one, "p2") == GAME.legal_moves(other, "p2")
    assert GAME.view(one, "p2").coins["p3"] == {"inner": "heads", "outer": "heads"}


def test_a_spectator_sees_no_coin_until_the_box_is_lifted():
    one, other = (
        play(FIRST, f"round {coins}; p1 trade inner p4") for coins in ("HH HH HH HH", "TT TT TT TT")
    )
    assert GAME.view(one.state) == GAME.view(other.state)
    lifted = GAME.view(play(FIRST, "round HT HH TH TT; p1 call").state).board.results[0]
    assert lifted.coins["p3"] == {"inner": "tails", "outer": "heads"}


def test_partners_score_as_one_side():
    assert [GAME.side_of(seat) for seat in GAME.seats] == ["odd", "even", "odd", "even"]


@pytest.mark.parametrize(
    ("before", "line", "because"),
    [
        (NEW, "round HH HH HH HH", "who starts"),
        (FIRST, "first p2", "moves clockwise"),
        (FIRST, "p1 call", "Start the round"),
        (FIRST, "round HH HH HH", "Write it like"),
        (FIRST, "round HH HH HH HX", "not two coins"),
        (FIRST, "round HH HH HH HH; p2 call", "P1's turn"),
        (FIRST, "round HH HH HH HH; p1 trade inner p3", "an opponent: p2 or p4"),
        (FIRST, "round HH HH HH HH; p1 trade inner p1", "an opponent: p2 or p4"),
        (FIRST, "round HH HH HH HH; p1 trade middle p2", "Write inner or outer"),
        (FIRST, "round HH HH HH HH; p1 trade inner p2; p1 call", "P2's turn"),
        (FIRST, "round HH HH HH HH; p1 trade ?", "coins are known"),
        (FIRST, "round HH HH HH HH; round HH HH HH HH", "not over"),
        (FIRST, "round HH HH HH HH; p1 call; even wins", "only after a call"),
        (FIRST, "round HH HH HH HH; p1 call; round HH HH HH HH; p1 call", "P2's turn"),
        (FIRST, "round ?; odd wins", "only after a call"),
        (FIRST, "round ?; p1 call; p2 trade ?", "Say who won"),
        (FIRST, rounds("odd", "odd", "odd") + "; round ?", "over"),
    ],
    ids=lambda text: text[-30:],
)
def test_an_illegal_line_is_refused_with_its_reason(before, line, because):
    refused(before, line, because=because)
