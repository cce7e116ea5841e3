"""Game records: text, one move a line, that a person can read and type."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tosstable_scoring.errors import BadRecord, RulesError, Unreadable
from tosstable_scoring.game import AnyGame, Outcome
from tosstable_scoring.games import game_named
from tosstable_scoring.text import decode_text

VERSION = 1
"""Of the notation. A record may say `version N` after its first line; without that it is version 1."""


@dataclass(frozen=True)
class Replay:
    game: AnyGame
    moves: tuple[Any, ...]
    state: Any

    @property
    def outcome(self) -> Outcome:
        return self.game.outcome(self.state)


def replay(record: str | bytes) -> Replay:
    """Check every line against the rules. Raises `BadRecord` at the first that fails."""
    text = decode_text(record.encode(errors="replace") if isinstance(record, str) else record)
    game: AnyGame | None = None
    moves: list[Any] = []
    state = None
    for number, line in enumerate(text.split("\n"), start=1):
        words = words_of(line)
        try:
            if not words:
                continue
            if game is None:
                game = _game_of(words)
                state = game.start()
            elif words[0] == "version" and not moves:
                _check_version(words)
            else:
                moves.append(game.parse(words))
                state = game.apply(state, moves[-1])
        except RulesError as error:
            raise BadRecord(number, str(error)) from error
    if game is None:
        raise BadRecord(1, "The record is empty. Its first line must be `game NAME`.")
    return Replay(game, tuple(moves), state)


def write_record(game_name: str, moves: Iterable[object]) -> str:
    return "".join(f"{line}\n" for line in (f"game {game_name}", f"version {VERSION}", *moves))


def words_of(line: str) -> list[str]:
    """A line as `Game.parse` takes it: lower case, without its comment."""
    return unicodedata.normalize("NFKC", line).partition("#")[0].lower().split()


def _game_of(words: list[str]) -> AnyGame:
    if len(words) != 2 or words[0] != "game":
        raise Unreadable("A record starts with `game NAME`, such as `game pennies-and-dimes`.")
    return game_named(words[1])


def _check_version(words: list[str]) -> None:
    if words[1:] != [str(VERSION)]:
        raise Unreadable(f"This release reads records of version {VERSION}. Upgrade to read newer ones.")
