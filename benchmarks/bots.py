"""Measures the bots' strength. Run: python benchmarks/bots.py [--games N] [--seed N]"""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import product
from random import Random

from tosstable_scoring.bot import AnyBot, Bot, RandomBot
from tosstable_scoring.bots import Level, bot_for, play_out
from tosstable_scoring.coin_faces import CoinFace
from tosstable_scoring.king_lear import KingLear
from tosstable_scoring.matching_pennies import MatchingPennies
from tosstable_scoring.matching_pennies.rules import Move, Pick, View
from tosstable_scoring.team_pennies import TeamPennies

LESSONS = 5
"""Matches that the Matching Pennies bot plays before its results count."""
PATTERNS = [faces for period in range(1, 6) for faces in product(CoinFace, repeat=period)]


class PatternPlayer(Bot[View, Move]):
    """Repeats its faces, either on through every match or afresh in each."""

    def __init__(self, faces: Sequence[CoinFace], afresh: bool) -> None:
        self.faces, self.afresh, self.earlier_rounds = faces, afresh, 0

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        face = self.faces[(self.earlier_rounds + len(view.rounds)) % len(self.faces)]
        return next(move for move in moves if isinstance(move, Pick) and move.face is face)

    def remember(self, view: View) -> None:
        self.earlier_rounds += 0 if self.afresh else len(view.rounds)


def king_lear_wins(games: int, random: Random) -> float:
    """The share won outright against two uniformly random players, from each seat in turn."""
    game, wins = KingLear(), 0
    for number in range(games):
        seat = game.seats[number % len(game.seats)]
        bots: dict[str, AnyBot] = {other: RandomBot(random) for other in game.seats}
        bots[seat] = bot_for(game, random)
        wins += play_out(game, bots, random).outcome.winners == (seat,)
    return wins / games


def matching_pennies_wins(opponent: AnyBot, matches: int, random: Random) -> tuple[float, float]:
    """The shares of matches and of rounds won after the lessons. Roles are flipped for each match."""
    game = MatchingPennies()
    bot, won, rounds_won, rounds = bot_for(game, random), 0, 0, 0
    for number in range(LESSONS + matches):
        mine, theirs = random.sample(game.seats, 2)
        outcome = play_out(game, {theirs: opponent, mine: bot}, random).outcome
        if number >= LESSONS:
            won += outcome.winners == (mine,)
            rounds_won += outcome.scores[mine]
            rounds += sum(outcome.scores.values())
    return won / matches, rounds_won / rounds


def team_pennies_rounds(even: Level, games: int, random: Random) -> Counter[str | None]:
    """Rounds by winning team, None for drawn. Odd is played by the hard bot."""
    game = TeamPennies()
    levels = {"odd": Level.HARD, "even": even}
    bots = {seat: bot_for(game, random, levels[game.side_of(seat)]) for seat in game.seats}
    played = (play_out(game, bots, random) for _ in range(games))
    return Counter(result.winner for each in played for result in each.state.board.results)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots' strength.")
    parser.add_argument("--games", type=int, default=2000, help="for each figure (default: 2000)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    games, random = arguments.games, Random(arguments.seed)
    if games < 1:
        parser.error("--games must be at least 1")

    print(f"King Lear, outright wins against two random players: {king_lear_wins(games, random):.1%}")
    for afresh, kind in ((False, "running on"), (True, "restarting each match")):
        shares = [matching_pennies_wins(PatternPlayer(faces, afresh), 10, random) for faces in PATTERNS]
        matches, rounds = map(min, zip(*shares, strict=True))
        print(f"Matching Pennies, worst pattern {kind}: {matches:.1%} of matches, {rounds:.1%} of rounds")
    matches, rounds = matching_pennies_wins(RandomBot(random), games, random)
    print(f"Matching Pennies, against a fair coin: {matches:.1%} of matches, {rounds:.1%} of rounds")
    for level in Level:
        winners = team_pennies_rounds(level, games, random)
        decided = winners["odd"] + winners["even"]
        print(
            f"Team Pennies, hard against {level}: {decided / winners.total():.1%} of rounds decided, "
            f"{winners['odd'] / max(decided, 1):.1%} of those won"
        )


if __name__ == "__main__":
    main()
