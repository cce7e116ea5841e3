"""What every game needs to read a line of its records."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

from tosstable_scoring.errors import Unreadable

Choice = TypeVar("Choice", bound=StrEnum)


def one_of(choices: type[Choice], word: str, what: str) -> Choice:
    """The choice that `word` spells. `what` names the kind: "a pile"."""
    try:
        return choices(word)
    except ValueError:
        *most, last = choices
        raise Unreadable(f"{word[:20]!r} is not {what}. Write {', '.join(most)} or {last}.") from None


def not_a_move(words: Sequence[str], examples: Mapping[str, str]) -> Unreadable:
    """The refusal of a line. `examples` holds a correct line for each move's keyword."""
    example = next((examples[word] for word in words[:2] if word in examples), None)
    advice = f"Write it like `{example}`." if example else f"The moves are {', '.join(examples)}."
    return Unreadable(f"{' '.join(words)[:40]!r} is not a move. {advice}")
