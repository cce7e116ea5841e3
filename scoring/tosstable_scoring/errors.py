"""Why a move or a record is refused, in words that a player understands."""


class RulesError(ValueError):
    """Anything that the engine refuses."""


class Unreadable(RulesError):
    """Text that names no card, slot or move."""


class IllegalMove(RulesError):
    """A well-formed move that the rules do not allow now."""


class BadRecord(RulesError):
    """A record that fails at `line`, counted from 1."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line = line
        self.reason = reason
