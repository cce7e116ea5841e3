"""Tests tell games as records, with semicolons between lines."""

import re

import pytest

from tosstable_scoring.errors import BadRecord
from tosstable_scoring.record import replay


def text_of(*parts):
    return "\n".join(line.strip() for part in parts for line in part.split(";") if line.strip())


def play(*parts):
    return replay(text_of(*parts))


def refused(*parts, because):
    """The last line, and no earlier one, is refused for this reason."""
    text = text_of(*parts)
    with pytest.raises(BadRecord, match=re.escape(because)) as caught:
        replay(text)
    assert caught.value.line == len(text.splitlines())


def deck_line(top, pack):
    """These cards first, then the rest of the pack."""
    return " ".join(["deck", top, *(str(card) for card in pack if str(card) not in top.split())])


def names(cards):
    return " ".join(map(str, cards))
