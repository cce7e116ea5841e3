from contextlib import ExitStack, closing

import pytest
from starlette.testclient import TestClient

from tests.web.served_table import ServedTable


class Phone(TestClient):
    def read(self, path, **query):
        return self.get(f"/api/{path}", params=query or None).raise_for_status().json()

    def attempt(self, do, revision=None, **details):
        revision = self.read("state")["revision"] if revision is None else revision
        return self.post("/api/commands", json={"revision": revision, "command": {"do": do, **details}})

    def command(self, do, **details):
        answer = self.attempt(do, **details)
        assert answer.is_success, answer.text
        return answer.json()

    def sign_in(self, code):
        return self.post("/api/session", json={"code": code})


@pytest.fixture
def served(tmp_path):
    with closing(ServedTable(tmp_path / "data")) as served:
        yield served


@pytest.fixture
def phone(served):
    """Makes a client in this process. Its address is only a label: no socket is opened."""
    with ExitStack() as stack:

        def made(address="127.0.0.1", site=served.site):
            return stack.enter_context(Phone(site.api, base_url="http://localhost", client=(address, 50000)))

        yield made


@pytest.fixture
def spectator(phone):
    return phone()


@pytest.fixture
def operator(phone, served):
    operator = phone()
    operator.sign_in(served.table.codes.sign_in).raise_for_status()
    return operator
