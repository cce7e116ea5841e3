"""A guided run's report, for its owner to publish. It holds no address, code, or event's name."""

import re
from collections.abc import Mapping
from datetime import date
from importlib.metadata import version
from typing import Any

from tosstable.testing.figures import CONFIDENCE, Figures, summarise_calls, summarise_times
from tosstable.testing.measuring import COUNTED_WITHIN_SECONDS
from tosstable.testing.remote_table import RemoteTable

VERSION = 1

_SIMULATED = (
    "**This was a simulated table. No figure below is a bench result, or says anything about real hardware.**"
)
_METHOD = f"""\
## Method

`tosstable measure` named the cards to lay and the slots to aim at, both at random. The tester tossed ten
coins a game and typed where they all lay, without looking at a screen. They then answered the table's
questions. A coin is *asked* if the table questioned it, *wrong* if the table's last word on it differs
from the tester's, and *right* otherwise. A face is judged as it was first read, suit included.

A delay runs from the tester's key press, made as the coin stopped, until the table's web API showed the
coin. Intervals are at {CONFIDENCE:.0%}: Wilson's for shares, and by ranks for medians.

## Limits

- The truth is one person's eye and typing. A slip of theirs counts against the table.
- Coins are compared by how many lie on each card, so two errors that swap places cancel, as in the score.
- A miss is easy to get right. So is any coin of a tester who aims well.
- Intervals take the tosses as independent, and hold for this table, deck and light alone.
- A late key press shortens a delay, and can make it negative. Unless the tester presses early, the true
  median lies between the one measured and that plus their reaction.
- A delay includes the network, and leaves out the write to the OLED.
- A coin that was not counted within {COUNTED_WITHIN_SECONDS:.0f} s has no delay. It may have left the mat.
- The coins of a spoiled game are not judged, so read the reasons. Its faces and delays still count.
"""


def report_of(
    table: RemoteTable, hardware: Mapping[str, str], figures: Figures, planned: int
) -> dict[str, Any]:
    mat, coins = table.settings.mat, summarise_calls(figures.coins)
    return {
        "version": VERSION,
        "simulated": table.simulated,
        "date": date.today().isoformat(),
        "releases": {"table": table.release, "measure": version("tosstable")},
        "sensor": table.settings.sensor.value,
        "mat": {"columns": mat.columns, "rows": mat.rows, "card": [mat.card_width, mat.card_height]},
        "hardware": dict(hardware),
        "games": {"planned": planned, "judged": figures.games, "spoiled": list(figures.spoiled)},
        "coins": coins and {**coins, "missed": figures.missed},
        "faces": summarise_calls(figures.faces),
        "delay_ms": summarise_times(figures.delays_ms),
        "untimed": figures.untimed,
        "reaction_ms": summarise_times(figures.reactions_ms),
    }


def as_markdown(report: Mapping[str, Any]) -> str:
    title = f"# Accuracy and delay of a {'SIMULATED ' * report['simulated']}{report['sensor']} table"
    parts = (_games(report), _accuracy(report), _delay(report), _table(report), _METHOD)
    return "\n\n".join((title, *[_SIMULATED] * report["simulated"], *parts))


def _games(report: Mapping[str, Any]) -> str:
    games = report["games"]
    judged = f"Measured on {report['date']}. Games judged: {games['judged']} of {games['planned']} planned."
    spoiled = (f"- Spoiled: {_as_text(reason)}" for reason in games["spoiled"])
    return "\n".join((judged, "", *spoiled)).rstrip()


def _accuracy(report: Mapping[str, Any]) -> str:
    rows = [_row("", "Total", "Right", "Asked", "Wrong"), _row(*["---"] * 5)]
    for name in ("coins", "faces"):
        if calls := report[name]:
            shares = (_share(calls[call], calls["total"]) for call in ("right", "asked", "wrong"))
            rows.append(_row(name.title(), calls["total"], *shares))
    coins = report["coins"]
    note = f"Coins that lay on no card: {coins['missed']}." if coins else "No coin was judged."
    return "\n".join(("## Accuracy", "", *rows, "", note))


def _delay(report: Mapping[str, Any]) -> str:
    rows = [_row("Milliseconds", "Timed", "Median", "Longest"), _row(*["---"] * 4)]
    for name, key in (("Key press to count", "delay_ms"), ("Tester's reaction", "reaction_ms")):
        if times := report[key]:
            interval = (
                "{} to {}".format(*times["interval"]) if times["interval"] else "too few for an interval"
            )
            rows.append(_row(name, len(times["values"]), f"{times['median']} ({interval})", times["longest"]))
    return "\n".join(("## Delay", "", *rows, "", f"Tosses with no delay: {report['untimed']}."))


def _table(report: Mapping[str, Any]) -> str:
    mat, releases = report["mat"], report["releases"]
    facts = {
        **{f"{part.title()}, as the tester says": words for part, words in report["hardware"].items()},
        "Mat": "{} × {} slots, for cards of {} × {} mm".format(mat["columns"], mat["rows"], *mat["card"]),
        "tosstable on the table": releases["table"],
        "tosstable that measured": releases["measure"],
    }
    lines = (f"- {name}: {_as_text(words) or 'not given'}" for name, words in facts.items())
    return "\n".join(("## The table", "", *lines))


def _share(call: Mapping[str, Any], total: int) -> str:
    low, high = call["interval"]
    return f"{call['count']}, {call['count'] / total:.1%} ({low:.1%} to {high:.1%})"


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _as_text(words: str) -> str:
    printable = "".join(letter for letter in words if letter.isprintable())
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", printable)
