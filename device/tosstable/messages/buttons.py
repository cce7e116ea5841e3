"""The three buttons, and what players can say with them."""

from enum import StrEnum


class Button(StrEnum):
    OK = "ok"
    CHANGE = "change"
    FLIP = "flip"


class Press(StrEnum):
    OK = "ok"
    CHANGE = "change"
    FLIP = "flip"
    UNDO = "undo"
    """CHANGE, held."""
    MENU = "menu"
    """OK and CHANGE, held together."""
