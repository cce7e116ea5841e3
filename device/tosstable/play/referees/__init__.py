"""The referee of each game, by the game's name."""

from tosstable.play.referees.king_lear.referee import KingLearReferee
from tosstable.play.referees.matching_pennies import MatchingPenniesReferee
from tosstable.play.referees.pennies_and_dimes.referee import PenniesAndDimesReferee
from tosstable.play.referees.referee import Referee
from tosstable.play.referees.team_pennies import TeamPenniesReferee

REFEREES: dict[str, type[Referee]] = {
    "pennies-and-dimes": PenniesAndDimesReferee,
    "king-lear": KingLearReferee,
    "matching-pennies": MatchingPenniesReferee,
    "team-pennies": TeamPenniesReferee,
}
