"""Matching Pennies, a traditional game."""

from tosstable_scoring.matching_pennies.rules import MatchingPennies

__all__ = ["MatchingPennies"]
