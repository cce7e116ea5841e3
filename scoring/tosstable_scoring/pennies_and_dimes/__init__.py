"""Pennies and Dimes, by Brian Shurtleff (2009)."""

from tosstable_scoring.pennies_and_dimes.rules import PenniesAndDimes

__all__ = ["PenniesAndDimes"]
