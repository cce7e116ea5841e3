"""A pytest run on a real table: one tester, one table, and scenario after scenario."""

from collections.abc import Iterator
from contextlib import contextmanager

import pytest

from tosstable.testing.bench_booth import BenchBooth
from tosstable.testing.remote_table import RemoteTable
from tosstable.testing.tester import KEYS, Skipped, Stopped, Tester
from tosstable.testing.transcript import Transcript


class BenchRun:
    """It is also a plugin, for the hooks that only such a run needs."""

    def __init__(self, address: str, config: pytest.Config) -> None:
        self.table = RemoteTable(address)
        self._tester = _PytestTester(config)
        self._booth = BenchBooth(self.table, self._tester)

    @contextmanager
    def scenario(self, item: pytest.Item) -> Iterator[BenchBooth]:
        """The table is ready before it, and again after it."""
        if self._tester.stopped:
            pytest.skip("The tester stopped the run before this.")
        transcript = Transcript()
        self._tester.note = transcript.note
        self.table.listeners = [transcript.see]
        if self.table.snapshot:
            transcript.see(self.table.snapshot)
        try:
            self._tester.tell(f"\n\n{item.name.removeprefix('test_').replace('_', ' ')}")
            self._booth.make_ready()
            yield self._booth
            self._tidy()
        finally:
            self.table.listeners = []
            item.user_properties += [*self._about().items(), *transcript.lines]

    def _tidy(self) -> None:
        """The scenario's verdict stands, whatever happens here. The next one tries again."""
        if not self._tester.stopped:
            self._tester.tell("That scenario is over.")
            try:
                self._booth.make_ready()
            except (pytest.skip.Exception, AssertionError) as error:
                self._tester.tell(f"The table is not ready. {error}")

    def _about(self) -> dict[str, str]:
        table = self.table
        simulated = str(table.simulated).lower()
        return {"sensor": table.settings.sensor.value, "release": table.release, "simulated": simulated}

    def pytest_report_collectionfinish(self) -> list[str]:
        kind = "a SIMULATED table" if self.table.simulated else "a real table"
        return [f"booth: {kind} ({self.table.settings.sensor}) at {self.table.address}", KEYS]

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._tester.stopped and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.INTERRUPTED

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        if amiss := ", ".join(self._booth.disturbed):
            terminalreporter.write_line(f"Still to put right at the table: {amiss}.")

    def pytest_unconfigure(self) -> None:
        self.table.close()


class _PytestTester(Tester):
    """Speaks past pytest's capture of the terminal, so that no `-s` is needed."""

    def __init__(self, config: pytest.Config) -> None:
        super().__init__()
        self._capture = config.pluginmanager.getplugin("capturemanager")
        self.stopped = False

    def tell(self, text: str) -> None:
        with self._terminal():
            super().tell(text)

    def ask(self, question: str) -> str:
        __tracebackhide__ = True
        try:
            with self._terminal():
                return super().ask(question)
        except (Skipped, Stopped) as interruption:
            self.stopped = isinstance(interruption, Stopped)
            pytest.skip(str(interruption))

    @contextmanager
    def _terminal(self) -> Iterator[None]:
        if self._capture:
            self._capture.suspend(in_=True)
        try:
            yield
        finally:
            if self._capture:
                self._capture.resume()
