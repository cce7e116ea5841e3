"""A bot for any game, and whole games between bots."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from random import Random
from typing import Any

from tosstable_scoring.bot import AnyBot, RandomBot
from tosstable_scoring.game import AnyGame
from tosstable_scoring.king_lear import KingLear
from tosstable_scoring.king_lear.bot import KingLearBot
from tosstable_scoring.matching_pennies import MatchingPennies
from tosstable_scoring.matching_pennies.bot import MatchingPenniesBot
from tosstable_scoring.pennies_and_dimes import PenniesAndDimes
from tosstable_scoring.pennies_and_dimes.seated_bot import PenniesAndDimesBot
from tosstable_scoring.record import Replay
from tosstable_scoring.team_pennies import TeamPennies
from tosstable_scoring.team_pennies.bot import BlindTeamPenniesBot, TeamPenniesBot


class Level(StrEnum):
    EASY = "easy"
    HARD = "hard"


BOTS: dict[tuple[str, Level], Callable[[Random], AnyBot]] = {
    (PenniesAndDimes.name, Level.EASY): PenniesAndDimesBot,
    (PenniesAndDimes.name, Level.HARD): PenniesAndDimesBot,
    (KingLear.name, Level.HARD): KingLearBot,
    (MatchingPennies.name, Level.HARD): MatchingPenniesBot,
    (TeamPennies.name, Level.EASY): BlindTeamPenniesBot,
    (TeamPennies.name, Level.HARD): TeamPenniesBot,
}
"""A game or level that is not here gets a `RandomBot`."""


def bot_for(game: AnyGame, random: Random, level: Level = Level.HARD) -> AnyBot:
    """A new bot for any seat. Keep it from game to game, and it can learn its opponent."""
    return BOTS.get((game.name, level), RandomBot)(random)


def bots_move(game: AnyGame, state: Any, bots: Mapping[str, AnyBot]) -> Any | None:
    """The move of the first of these seats that has one. None: the game waits for someone else."""
    for seat, bot in bots.items():
        if moves := game.legal_moves(state, seat):
            return bot.choose(game.view(state, seat), moves)
    return None


def play_out(game: AnyGame, bots: Mapping[str, AnyBot], random: Random) -> Replay:
    """Deal from `random` and play a whole game, with a bot in every seat."""
    state, moves = game.start(), []
    while not game.outcome(state).finished:
        move = game.chance(state, random) or bots_move(game, state, bots)
        if move is None:
            raise ValueError(f"No bot can move. {game.title} needs one in each of {', '.join(game.seats)}.")
        moves.append(move)
        state = game.apply(state, move)
    for seat, bot in bots.items():
        bot.remember(game.view(state, seat))
    return Replay(game, tuple(moves), state)
