import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tosstable.errors import BadInput
from tosstable.testing.remote_table import RemoteTable

UNRELATED = """
import sys

def test_nothing_of_the_table_is_loaded(pytestconfig):
    assert pytestconfig.pluginmanager.has_plugin("tosstable")
    ours = {name for name in sys.modules if name.startswith(("tosstable", "numpy", "pydantic"))}
    assert ours == {"tosstable", "tosstable.testing", "tosstable.testing.plugin"}
"""
OWN = """
import pytest

def test_any(booth, booth_sensor):
    assert (booth.settings.sensor, booth_sensor, booth.settings.rules.challenges) == ("ir", "ir", 3)
    booth.start()

@pytest.mark.sensors("camera", "ir")
@pytest.mark.simulator_only("its world")
def test_two(booth):
    assert not booth.world.cards
"""


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-q", "-pno:hypothesispytest", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def test_an_unrelated_run_pays_nothing(tmp_path):
    (tmp_path / "test_other.py").write_text(UNRELATED)
    assert "1 passed" in run_pytest(tmp_path).stdout
    assert not list(tmp_path.glob("*.xml"))


def test_the_simulator_takes_a_sensor_and_settings_and_the_manuals_example(tmp_path, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "bench-tests.md").read_text()
    (tmp_path / "test_manual.py").write_text(manual.partition("```python")[2].partition("```")[0])
    (tmp_path / "test_own.py").write_text(OWN)
    (tmp_path / "table.toml").write_text("[rules]\nchallenges = 3\n")
    ran = run_pytest(tmp_path, "--booth-sensor=ir", "--booth-config=table.toml")
    assert "3 passed, 2 skipped" in ran.stdout, ran.stdout


@pytest.mark.parametrize(("options", "words"), [([], "No table at"), (["-n2"], "one scenario at a time")])
def test_a_run_that_cannot_work_is_refused_in_one_line(tmp_path, closed_port, options, words):
    ran = run_pytest(tmp_path, f"--booth={closed_port}", *options)
    assert ran.returncode == pytest.ExitCode.USAGE_ERROR
    (line,) = ran.stderr.strip().splitlines()
    assert words in line


@pytest.mark.parametrize("address", ["", "http://", "ftp://{}", "{}x", "http://[", "a b"])
def test_a_bad_address_is_refused(address, closed_port):
    with pytest.raises(BadInput, match="is not a table's address"):
        RemoteTable(address.format(closed_port))


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (404, b"", "answers 404"),
        (200, b"<html>", "not a tosstable table"),
        (200, b"[]", "not a tosstable table"),
        (200, b'{"version": 1}', "not a tosstable table"),
        (200, b'{"version": 2}', "another release"),
    ],
)
def test_a_server_that_is_no_table_is_refused(status, body, words):
    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Other) as server:
        thread = threading.Thread(target=server.handle_request)
        thread.start()
        with pytest.raises(BadInput, match=words):
            RemoteTable(f"http://127.0.0.1:{server.server_port}/console")
        thread.join()
