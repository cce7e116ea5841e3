"""Every game that the engine plays, by name."""

from tosstable_scoring.errors import Unreadable
from tosstable_scoring.game import AnyGame
from tosstable_scoring.king_lear import KingLear
from tosstable_scoring.matching_pennies import MatchingPennies
from tosstable_scoring.pennies_and_dimes import PenniesAndDimes
from tosstable_scoring.team_pennies import TeamPennies

GAMES: dict[str, AnyGame] = {
    game.name: game for game in (PenniesAndDimes(), KingLear(), MatchingPennies(), TeamPennies())
}


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise Unreadable(f"There is no game called {name[:40]!r}. Choose from {', '.join(GAMES)}.")
    return GAMES[name]
