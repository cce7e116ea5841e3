"""Reads the web API's state back into the values that the table published."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from tosstable.errors import Fault
from tosstable.messages.snapshot import Snapshot
from tosstable_scoring.cards import Card
from tosstable_scoring.games import GAMES
from tosstable_scoring.pennies_and_dimes.pieces import Suitless, parse_face
from tosstable_scoring.slots import Slot


def snapshot_from(state: Mapping[str, Any]) -> Snapshot:
    """Spectators get a screen's words but not its map, and a fault's headline but not its detail."""
    view = _read(_hints(type(GAMES[state["game"]]).view)["return"], state["view"])
    snapshot: Snapshot = _read(Snapshot, {**state, "view": view, "faults": list(state["faults"].items())})
    return snapshot


def _read(kind: Any, value: Any) -> Any:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if value is None:
        return None
    if origin in (Union, UnionType):
        return _read_one_of([part for part in parts if part is not NoneType], value)
    if origin in (Card, Suitless):
        return parse_face(value)
    if origin is Slot or isinstance(origin, TypeVar):  # A landing's cards are named by slot.
        return Slot.parse(value)
    if origin is Fault:
        return Fault(value, "", "")
    if origin is Mapping:
        return {_read(parts[0], key): _read(parts[1], item) for key, item in value.items()}
    if origin is frozenset or (origin is tuple and parts[-1] is ...):
        return origin(_read(parts[0], item) for item in value)
    if origin is tuple:
        return tuple(_read(part, item) for part, item in zip(parts, value, strict=True))
    if isinstance(origin, type) and is_dataclass(origin):
        names = (field.name for field in fields(origin) if field.name in value)
        return origin(**{name: _read(_hints(origin)[name], value[name]) for name in names})
    return origin(value) if isinstance(origin, type) and issubclass(origin, Enum) else value


def _read_one_of(kinds: list[Any], value: Any) -> Any:
    if len(kinds) == 1 or not isinstance(value, dict):
        return _read(kinds[0], value)
    moves = (_read(kind, value) for kind in kinds if _hints(kind).keys() <= value.keys())
    return next(move for move in moves if str(move) == value["line"])


_hints = cache(get_type_hints)
