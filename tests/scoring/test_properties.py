"""What holds in every game, checked at each move of seeded random play."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from tosstable_scoring.cards import DECK, Colour
from tosstable_scoring.errors import RulesError
from tosstable_scoring.games import GAMES
from tosstable_scoring.king_lear.pieces import KINGS, NUMBER_CARDS
from tosstable_scoring.record import replay, words_of, write_record
from tosstable_scoring.team_pennies.pieces import Ring

SEEDS = range(25)
LONGEST = {
    "pennies-and-dimes": 33,
    "king-lear": 2 + 40 * 6,
    "matching-pennies": 10,
    "team-pennies": 1 + 5 * 25,
}
every_game = pytest.mark.parametrize("name", GAMES)


@cache
def random_game(name, seed):
    """Its moves, and the state before and after each."""
    game, random = GAMES[name], Random(seed)
    moves, states = [], [game.start()]
    while not game.outcome(states[-1]).finished and len(moves) < LONGEST[name]:
        legal = [move for seat in game.seats for move in game.legal_moves(states[-1], seat)]
        # Uniform play would end most games within a few turns.
        lasting = [move for move in legal if not re.search("call|pass", str(move))]
        choices = lasting if lasting and random.random() < 0.9 else legal
        moves.append(game.chance(states[-1], random) or random.choice(choices))
        states.append(game.apply(states[-1], moves[-1]))
    return moves, states


def dealt_states(name):
    return [state for seed in SEEDS for state in random_game(name, seed)[1] if state.secrets]


@every_game
def test_each_game_ends_with_a_winner_and_nothing_left_to_play(name):
    game = GAMES[name]
    for seed in SEEDS:
        end = random_game(name, seed)[1][-1]
        outcome = game.outcome(end)
        assert outcome.finished
        assert outcome.winners
        assert set(outcome.scores) == {game.side_of(seat) for seat in game.seats}
        assert not any(game.legal_moves(end, seat) for seat in game.seats)
        assert game.chance(end, Random(0)) is None


@every_game
def test_each_game_replays_to_the_same_state(name):
    for seed in SEEDS:
        moves, states = random_game(name, seed)
        replayed = replay(write_record(name, moves))
        assert (replayed.moves, replayed.state) == (tuple(moves), states[-1])


@every_game
def test_every_listed_move_is_accepted_and_changes_no_earlier_state(name):
    game = GAMES[name]
    for state in random_game(name, 0)[1]:
        before = repr(state)
        for seat in game.seats:
            assert all(game.apply(state, move) != state for move in game.legal_moves(state, seat))
        assert repr(state) == before


@pytest.mark.parametrize("name", ["king-lear", "matching-pennies", "team-pennies"])
def test_no_unlisted_move_is_accepted(name):
    game = GAMES[name]
    turns = {str(move): move for seed in SEEDS for move in random_game(name, seed)[0]}
    turns = [move for line, move in turns.items() if line.startswith(game.seats)]
    for state in random_game(name, 1)[1][2:]:
        legal = [move for seat in game.seats for move in game.legal_moves(state, seat)]
        for move in turns:
            with suppress(RulesError):
                game.apply(state, move)
                assert move in legal


@every_game
def test_a_mistyped_line_is_played_or_refused_in_one_short_line(name):
    game, random = GAMES[name], Random(0)
    for seed in SEEDS[:8]:
        moves, states = random_game(name, seed)
        vocabulary = [*words_of(" ".join(map(str, moves))), "?", "0", "-1", "miss", "z" * 500]
        for move, state in zip(moves, states, strict=False):
            words = words_of(str(move))
            at = random.randrange(len(words) + 1)
            words[at : at + random.randrange(2)] = random.sample(vocabulary, random.randrange(2))
            reason = ""
            try:
                game.outcome(game.apply(state, game.parse(words)))
            except RulesError as error:
                reason = str(error)
            assert re.fullmatch(".{0,250}", reason)


def test_pennies_and_dimes_conserves_cards_and_coins():
    for state in dealt_states("pennies-and-dimes"):
        board, secrets = state.board, state.secrets
        held = [card for hand in secrets.hands.values() for card in hand]
        cards = [secrets.hidden, *held, *secrets.pile, *secrets.discards, *board.laid.values()]
        assert Counter(cards) == Counter(DECK)
        assert all(board.paid.count(player) <= 4 and board.coins_left(player) >= 0 for player in Colour)
        if board.finished:
            assert Counter([*board.paid, *(coin.thrower for coin in board.coins)]) == {"red": 5, "black": 5}


def test_king_lear_conserves_cards_and_kings():
    for state in dealt_states("king-lear"):
        board, secrets = state.board, state.secrets
        lying = [card for pile in board.piles.values() for card in (*pile.kings, pile.waiting, *pile.banked)]
        held = [card for hand in secrets.hands.values() for card in hand]
        cards = filter(None, [*lying, board.spare, *board.discards, *held, *secrets.draw_pile])
        assert Counter(cards) == Counter([*KINGS, *NUMBER_CARDS])
        assert sorted(len(pile.kings) for pile in board.piles.values()) == [1, 1, 1 if board.spare else 2]
        assert board.hand_sizes == {seat: len(hand) for seat, hand in secrets.hands.items()}
        assert board.cards_to_draw == len(secrets.draw_pile)


def test_team_pennies_conserves_the_faces_in_each_ring():
    def faces(coins):
        return Counter((ring, hand[ring]) for hand in coins.values() for ring in Ring)

    for seed in SEEDS:
        for before, after in pairwise(random_game("team-pennies", seed)[1]):
            if before.coins:
                assert faces(after.coins or after.board.results[-1].coins) == faces(before.coins)


def test_king_lear_without_its_deck_line_ends_on_the_same_board():
    for seed in SEEDS:
        moves, states = random_game("king-lear", seed)
        assert replay(write_record("king-lear", [moves[0], *moves[2:]])).state.board == states[-1].board


@pytest.mark.parametrize("name", ["pennies-and-dimes", "king-lear"])
def test_neither_views_nor_legal_moves_hold_a_secret_card(name):
    game = GAMES[name]
    for state in dealt_states(name)[::9]:
        secrets = state.secrets
        if name == "king-lear":
            unseen = secrets.draw_pile
        else:
            unseen = (*secrets.pile, *secrets.discards, *(() if state.board.locked else (secrets.hidden,)))
        for seat in (*game.seats, None):
            others = [card for holder, hand in secrets.hands.items() if holder != seat for card in hand]
            shown = repr((game.view(state, seat), seat and game.legal_moves(state, seat)))
            assert not [card for card in (*unseen, *others) if repr(card) in shown]
