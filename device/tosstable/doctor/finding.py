"""What one check found."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from tosstable.errors import Fault


class Verdict(StrEnum):
    OK = "ok"
    WARN = "warn"
    """The table plays, but this is worth mending."""
    FAIL = "fail"
    UNKNOWN = "unknown"
    """It could not be checked here, which is no pass."""


@dataclass(frozen=True)
class Finding:
    part: str
    verdict: Verdict
    found: str
    remedy: str = ""

    @classmethod
    def of(cls, part: str, fault: Fault, verdict: Verdict = Verdict.FAIL) -> Self:
        return cls(part, verdict, f"{fault.headline}. {fault.detail}", fault.remedy)
