"""Sits at the keyboard of a command that prompts, and passes each prompt to the hands at a table."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

ROOT = Path(__file__).parents[2]
_PROMPT = re.compile(r"^\[\d+\] (.*)\n> \Z", re.DOTALL | re.MULTILINE)


class TableProcess:
    def __init__(self, process):
        self._process = process
        self.address = json.loads(process.stdout.readline())

    def obey(self, prompt):
        print(json.dumps(prompt), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


@contextmanager
def table_process(data, sensor):
    command = [sys.executable, "-m", "tests.testing.table_process", str(data), sensor]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT
    ) as process:
        try:
            yield TableProcess(process)
        finally:
            process.kill()


@dataclass
class Run:
    status: int
    screen: str
    """The stream that the prompts are on."""
    other: str
    prompts: list[str]


def run_guided(arguments, folder, reply, screen="stdout"):
    """Run a Python module, and type `reply(prompt)` at each prompt. None ends the input."""
    shown, prompts, unanswered = b"", [], b""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    with (
        TemporaryFile() as other,
        subprocess.Popen(
            [sys.executable, "-m", *map(str, arguments)],
            **{"stdin": subprocess.PIPE, "stdout": other, "stderr": other, screen: subprocess.PIPE},
            cwd=folder,
            env=environment | {"PYTHONUTF8": "1"},
        ) as process,
    ):
        try:
            while more := getattr(process, screen).read1():
                shown, unanswered = shown + more, unanswered + more
                if prompt := _PROMPT.search(unanswered.decode(errors="replace")):
                    prompts.append(prompt[1])
                    if (keys := reply(prompt[1])) is None:
                        unanswered = b""
                        process.stdin.close()
                        continue
                    typed, unanswered = f"{keys}\n".encode(), b""
                    shown += typed
                    process.stdin.write(typed)
                    process.stdin.flush()
            status = process.wait()
        finally:
            process.kill()
        other.seek(0)
        return Run(status, shown.decode(), other.read().decode(), prompts)


if __name__ == "__main__":
    folder, sensor, *options = sys.argv[1:]
    with table_process(Path(folder, "data"), sensor) as table:
        report = f"--junitxml={Path(folder, 'booth-report.xml')}"
        run = run_guided(["pytest", f"--booth={table.address}", report, *options], ROOT, table.obey)
    print(run.screen, run.other)
    sys.exit(run.status)
