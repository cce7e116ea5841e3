"""The referee of each game, by the game's name."""

from tosstable.play.referees.pennies_and_dimes.referee import PenniesAndDimesReferee
from tosstable.play.referees.referee import Referee

REFEREES: dict[str, type[Referee]] = {
    "pennies-and-dimes": PenniesAndDimesReferee,
}
