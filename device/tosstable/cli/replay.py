import json
from pathlib import Path
from typing import Annotated

import typer

from tosstable.cli.options import JsonOption
from tosstable.errors import BadInput
from tosstable_scoring import record

MAX_BYTES = 1_000_000


def replay(file: Annotated[Path, typer.Argument(metavar="FILE")], as_json: JsonOption = False) -> None:
    """Check and score a game record."""
    with file.open("rb") as opened:
        raw = opened.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise BadInput(f"{file} is over {MAX_BYTES // 1_000_000} MB, too large to be a game record.")
    played = record.replay(raw)
    outcome = played.outcome
    if as_json:
        result = {"finished": outcome.finished, "scores": outcome.scores, "winners": outcome.winners}
        print(json.dumps({"game": played.game.name, **result}))
        return
    verdict = "Not finished."
    if outcome.finished:
        winners = " and ".join(winner.title() for winner in outcome.winners)
        verdict = f"{winners} {'wins' if len(outcome.winners) == 1 else 'tie'}."
    scores = ", ".join(f"{side.title()} {score}" for side, score in outcome.scores.items())
    print(f"{played.game.title}: {scores}. {verdict}")
