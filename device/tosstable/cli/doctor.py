import json
import sys
from collections import Counter
from contextlib import redirect_stdout
from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from tosstable.cli.options import ConfigOption, DataOption, JsonOption, SensorOption, chosen_settings
from tosstable.config_file import data_folder
from tosstable.doctor.examination import examine
from tosstable.doctor.finding import Finding, Verdict
from tosstable.doctor.parts import Wiring

_COLOURS = {Verdict.OK: "green", Verdict.WARN: "yellow", Verdict.FAIL: "red", Verdict.UNKNOWN: None}


def doctor(
    panel: Annotated[
        bool, typer.Option("--panel", help="Also try each button, lamp and the buzzer, with your help.")
    ] = False,
    sensor: SensorOption = None,
    config: ConfigOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check each part of the table, and say how to mend it."""
    settings, findings = chosen_settings(config, sensor), []
    ask = partial(print, ">>>", file=sys.stderr, flush=True) if panel else None
    out = sys.stdout
    with redirect_stdout(sys.stderr):  # Blinka prints its warnings.
        for finding in examine(settings, data_folder(settings, data), Wiring(), ask):
            findings.append(finding)
            if not as_json:
                typer.echo(_describe(finding), out)
    counts = Counter(finding.verdict for finding in findings)
    if as_json:
        print(json.dumps({"passed": not counts[Verdict.FAIL], "checks": [*map(asdict, findings)]}))
    else:
        print(
            "\n" + ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict]) + "."
        )
    if counts[Verdict.FAIL]:
        raise typer.Exit(1)


def _describe(finding: Finding) -> str:
    verdict = typer.style(f"{finding.verdict.upper():<8}", fg=_COLOURS[finding.verdict])
    remedy = f"\n{'':<19}{finding.remedy}" if finding.remedy else ""
    return f"{verdict}{finding.part:<11}{finding.found}{remedy}"
