"""Team Pennies, our reconstruction of a 2011 NYU Game Center game from its abstract."""

from tosstable_scoring.team_pennies.rules import TeamPennies

__all__ = ["TeamPennies"]
