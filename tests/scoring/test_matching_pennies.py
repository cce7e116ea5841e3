import pytest

from tests.scoring.lines import play, refused
from tosstable_scoring.matching_pennies import MatchingPennies

GAME = MatchingPennies()
NEW = "game matching-pennies"


@pytest.mark.parametrize(
    ("lines", "winner"),
    [
        ("same heads; different heads", "same"),
        ("different tails; same tails", "same"),
        ("same heads; different tails", "different"),
        ("different heads; same tails", "different"),
        ("different wins", "different"),
    ],
)
def test_same_scores_on_a_match_and_different_otherwise(lines, winner):
    assert play(NEW, lines).outcome.scores == {"same": 0, "different": 0} | {winner: 1}


def test_first_to_three_wins():
    level = "same wins; different wins;" * 2
    assert not play(NEW, level).outcome.finished
    assert play(NEW, level, "different wins").outcome.winners == ("different",)


def test_a_hidden_penny_shows_only_to_its_owner_until_both_have_chosen():
    heads, tails = (play(NEW, f"same {face}").state for face in ("heads", "tails"))
    assert GAME.view(heads, "same").penny == "heads"
    for seat in ("different", None):
        assert GAME.view(heads, seat) == GAME.view(tails, seat)
    assert GAME.view(heads).ready == "same"
    assert GAME.view(play(NEW, "same heads; different tails").state).rounds[0].picks[0].face == "heads"


@pytest.mark.parametrize(
    ("lines", "because"),
    [
        ("same heads; same tails", "already hidden"),
        ("same heads; different wins", "already hidden"),
        ("same wins; same wins; same wins; same heads", "over"),
        ("same edge", "Write heads or tails"),
        ("red heads", "Write same or different"),
        ("heads", "Write it like `same heads`"),
    ],
)
def test_an_illegal_line_is_refused_with_its_reason(lines, because):
    refused(NEW, lines, because=because)
