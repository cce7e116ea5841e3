"""Sentences and faults as screens."""

import textwrap

from tosstable.errors import Fault
from tosstable.messages.screen import LINE_LENGTH, MAX_LINES, Screen


def notice(headline: str, text: str) -> Screen:
    return Screen(headline, tuple(textwrap.wrap(text, LINE_LENGTH, max_lines=MAX_LINES, placeholder="…")))


def fault_screens(fault: Fault) -> tuple[Screen, Screen]:
    return Screen("FAULT", (fault.headline, "Please tell", "the operator")), notice("TO FIX IT", fault.remedy)
