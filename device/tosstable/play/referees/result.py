"""The last screen of a game whose score needs no checking."""

from tosstable.messages.screen import Screen
from tosstable.messages.snapshot import Step
from tosstable.play.desk import Desk
from tosstable.play.prompt import Prompt

_LINGER_SECONDS = 6.0


def result_prompt(desk: Desk, score_line: str, cleared: bool = False) -> Prompt:
    """Once the table is `cleared`, the result goes by itself."""
    outcome = desk.sitting.outcome
    names = [winner[:4].upper() for winner in outcome.winners]
    if len(names) == len(outcome.scores):
        headline = "A DRAW"
    else:
        headline = f"{', '.join(names)} {'WINS' if len(names) == 1 else 'WIN'}"
    screen = Screen(headline, (score_line, f"Tag: {desk.sitting.tag}", "OK: done"))
    after = (_LINGER_SECONDS, desk.leave_table) if cleared else None
    return Prompt(Step.RESULT, screen, desk.leave_table, after=after)
