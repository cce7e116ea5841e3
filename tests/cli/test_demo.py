import socket

import pytest

from tests.cli.in_process import refusal


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(("--speed", "0"), "--speed"), (("--speed", "nan"), "--speed"), (("--host", ""), "--host")],
)
def test_a_bad_flag_is_named(flags, cause):
    assert cause in refusal("demo", *flags)


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert str(port) in refusal("demo", "--sensor", "ir", "--port", port)
