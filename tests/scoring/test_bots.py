"""Short runs of the benchmark's own measures, and single decisions."""

from random import Random

import pytest

from benchmarks.bots import (
    PATTERNS,
    PatternPlayer,
    king_lear_wins,
    matching_pennies_wins,
    team_pennies_rounds,
)
from tests.scoring.lines import deck_line, play
from tosstable_scoring.bot import RandomBot
from tosstable_scoring.bots import Level, bot_for, bots_move, play_out
from tosstable_scoring.games import GAMES
from tosstable_scoring.king_lear.pieces import NUMBER_CARDS
from tosstable_scoring.matching_pennies.rules import Pick


def move_of(seat, played, level=Level.HARD, seed=0):
    return str(bots_move(played.game, played.state, {seat: bot_for(played.game, Random(seed), level)}))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("name", GAMES)
def test_bots_finish_any_game_and_a_seed_repeats_it(name, level):
    game = GAMES[name]

    def played(seed):
        random = Random(seed)
        return play_out(game, {seat: bot_for(game, random, level) for seat in game.seats}, random)

    assert played(1).outcome.finished
    assert played(1).moves == played(1).moves != played(2).moves


def test_a_bot_waits_for_its_turn_and_an_empty_seat_is_reported():
    played = play("game matching-pennies; same heads")
    bots = {"same": bot_for(played.game, Random(0))}
    assert bots_move(played.game, played.state, bots) is None
    with pytest.raises(ValueError, match="each of same, different"):
        play_out(played.game, bots, Random(0))


def test_pennies_and_dimes_bot_beats_random_play():
    game, random = GAMES["pennies-and-dimes"], Random(0)
    bots = {"red": bot_for(game, random), "black": RandomBot(random)}
    assert sum(play_out(game, bots, random).outcome.winners == ("red",) for _ in range(20)) >= 13


def test_king_lear_bot_beats_two_random_players():
    assert king_lear_wins(120, Random(0)) >= 0.7


def test_king_lear_bot_ends_a_game_that_it_leads():
    deck = deck_line("5H 2D 3C 4C  6H 8S 6S 7C  9D", NUMBER_CARDS)
    lead = "p1 open 5H a; p2 pair 6H a; p3 open 9D c; p1 pair 2D c KC; p2 pass; p3 pass"
    assert move_of("p1", play("game king-lear; kings KH KS KD KC", deck, lead)) == "p1 pass"


@pytest.mark.parametrize("afresh", [False, True])
def test_matching_pennies_bot_learns_every_short_pattern(afresh):
    for faces in PATTERNS:
        assert min(matching_pennies_wins(PatternPlayer(faces, afresh), 2, Random(0))) > 0.9, faces


def test_matching_pennies_bot_catches_a_player_who_copies_it():
    class Copycat(RandomBot):
        last = None

        def choose(self, view, moves):
            self.remember(view)
            return Pick(view.seat, self.last) if self.last else moves[0]

        def remember(self, view):
            if view.rounds:
                self.last = view.rounds[-1].face_of(view.seat.other)

    assert matching_pennies_wins(Copycat(Random(0)), 10, Random(0))[0] == 1


def test_matching_pennies_bot_stays_even_with_a_fair_coin():
    assert matching_pennies_wins(RandomBot(Random(1)), 150, Random(2))[1] == pytest.approx(0.5, abs=0.06)


def test_team_pennies_bot_calls_on_what_the_trades_showed_and_the_easy_one_does_not():
    trades = "p2 trade inner p3; p3 trade outer p4; p4 trade outer p1"
    played = play("game team-pennies; first p2; round HH HT TH TT", trades)
    for seed in range(5):
        assert move_of("p1", played, seed=seed) == "p1 trade outer p2 call"
        assert "call" not in move_of("p1", played, Level.EASY, seed)


def test_team_pennies_bot_beats_its_blind_self():
    winners = team_pennies_rounds(Level.EASY, 30, Random(0))
    assert winners["odd"] >= 0.75 * (winners["odd"] + winners["even"]) > 0


def test_team_pennies_bots_decide_most_rounds():
    winners = team_pennies_rounds(Level.HARD, 30, Random(0))
    assert winners[None] <= 0.2 * winners.total()
