"""Turns the table's values into JSON, and keeps back what a spectator may not see."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from typing import Any

from tosstable.errors import Fault
from tosstable.messages.console import Json
from tosstable.messages.screen import Screen
from tosstable.messages.snapshot import Snapshot, Step
from tosstable_scoring.cards import Card
from tosstable_scoring.pennies_and_dimes.pieces import Suitless
from tosstable_scoring.slots import Grid, Slot

_IN_THE_MENU = Screen("ONE MOMENT", ("The operator is", "using the table"))


def as_json(value: object) -> Any:
    """Cards and slots are spelt as in records. A dataclass gives its fields and properties, less pictures."""
    match value:
        case Enum():
            return value.value
        case None | str() | int() | float():
            return value
        case Card() | Suitless() | Slot():
            return str(value)
        case Fault():
            return value.headline  # Its detail may name files and ports.
        case Grid():
            return {"columns": value.columns, "rows": value.rows}
        case Mapping():
            return {as_json(key): as_json(item) for key, item in value.items()}
        case tuple() | list():
            return [as_json(item) for item in value]
        case set() | frozenset():
            return sorted(as_json(item) for item in value)
    if is_dataclass(value):
        kind: type = type(value)
        # A pass and a switch have the same fields, so a move also gives its line in a record.
        line = {"line": str(value)} if "__str__" in vars(kind) else {}
        return {name: as_json(getattr(value, name)) for name in _names(kind)} | line
    return as_json(value.item())  # type: ignore[attr-defined]  # A sensor's numpy scalar.


def as_text(value: object) -> str:
    return json.dumps(as_json(value), separators=(",", ":"), ensure_ascii=False)


def public_state(snapshot: Snapshot | None) -> Json:
    if snapshot is None:
        return {"on": False}
    if snapshot.step is Step.MENU:  # The menu shows the sign-in code.
        snapshot = replace(snapshot, screen=_IN_THE_MENU, asking=None)
    state = {field.name: getattr(snapshot, field.name) for field in fields(snapshot)}
    screen = {"headline": snapshot.screen.headline, "lines": snapshot.screen.lines}
    return {"on": True, **state, "screen": screen, "faults": dict(snapshot.faults)}


@cache
def _names(kind: Any) -> list[str]:
    properties = (name for name, member in vars(kind).items() if isinstance(member, property))
    names = (*(field.name for field in fields(kind)), *properties)
    return [name for name in names if name != "evidence" and not name.startswith("_")]
