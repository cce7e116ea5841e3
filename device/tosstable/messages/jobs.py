"""Work that one thread hands to the table's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")
Job = Callable[[float], None]
"""Called with the time."""


def as_job(work: Callable[[float], Result]) -> tuple[Job, Future[Result]]:
    """The job raises nothing: its result or its error goes to the future."""
    future: Future[Result] = Future()

    def job(now: float) -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work(now))
            except Exception as error:
                future.set_exception(error)

    return job, future
