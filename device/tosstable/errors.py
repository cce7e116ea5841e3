"""The two ways things go wrong: a person gave bad input, or a part failed."""


class BadInput(ValueError):
    """A file, setting or argument that cannot be used. Its text is one line that names the cause."""


class Fault(Exception):
    """A failed part. `headline` fits one OLED line of 21 characters."""

    def __init__(self, headline: str, detail: str, remedy: str) -> None:
        super().__init__(f"{headline}. {detail} {remedy}")
        self.headline = headline
        self.detail = detail
        self.remedy = remedy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fault) and self.args == other.args

    def __hash__(self) -> int:
        return hash(self.args)


class RecordingEnded(Fault):
    """A video or a folder of frames has no more to show. Opening it again does not help."""
