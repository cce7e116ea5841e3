"""King Lear, by Chris Dugan, Armand Silvani, Eszter Ozsvald and Nolan Filter (2011)."""

from tosstable_scoring.king_lear.rules import KingLear

__all__ = ["KingLear"]
