"""Leaderboard tags, from words that offend nobody in any pairing."""

from collections.abc import Container
from random import Random

TAGS_KEPT_APART = 900
"""Of the 1,024. A prize is claimed by its tag, so no two games of a day may share one."""

_QUALITIES = (
    "Amber Bold Brave Bright Calm Clever Cosmic Daring Eager Gentle Golden Happy Jolly Keen Kind Lively "
    "Lucky Merry Mighty Nimble Noble Plucky Proud Quick Silver Snowy Starry Steady Sunny Swift Wise Witty"
)
_CREATURES = (
    "Badger Bison Comet Condor Crane Dragon Eagle Falcon Ferret Finch Gecko Heron Ibis Jaguar Koala Lark "
    "Lion Llama Lynx Marten Moose Newt Orca Osprey Otter Owl Panda Puffin Raven Robin Tiger Wren"
)


def new_tag(random: Random, taken: Container[str] = ()) -> str:
    """It takes as much from `random` whatever is taken, so that stored games change no seeded run's flips."""
    tag = _draw(random)
    again = Random(tag)
    while tag in taken:
        tag = _draw(again)
    return tag


def _draw(random: Random) -> str:
    return f"{random.choice(_QUALITIES.split())} {random.choice(_CREATURES.split())}"
