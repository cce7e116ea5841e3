"""Runs the `tosstable` command without the cost of a new process."""

import gc
import io
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from tosstable.cli import main


def tosstable(*arguments):
    """What a command that succeeds prints."""
    status, out, errors = _run(arguments)
    assert (status or 0, errors) == (0, "")
    return out


def refusal(*arguments):
    """The one line that a command that fails prints."""
    status, out, errors = _run(arguments)
    assert status
    assert (out, errors.count("\n")) == ("", 1)
    return errors


def _run(arguments):
    with (
        patch("sys.argv", ["tosstable", *map(str, arguments)]),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit) as ending,
    ):
        main()
    gc.unfreeze()  # The command expects its process to end here.
    return ending.value.code, out.getvalue(), errors.getvalue()
