from contextlib import ExitStack, closing

import pytest

from tests.sensors.grid.grid_table import ELEVEN, GridTable


@pytest.fixture
def open_table(tmp_path):
    with ExitStack() as stack:
        yield lambda kind, **options: stack.enter_context(closing(GridTable(kind, tmp_path, **options)))


@pytest.fixture(params=["pressure", "ir"])
def kind(request):
    return request.param


@pytest.fixture
def table(open_table, kind):
    """Still and empty."""
    table = open_table(kind)
    table.wait(2)
    return table


@pytest.fixture
def laid(table):
    for first in range(0, len(ELEVEN), 4):
        table.lay(*ELEVEN[first : first + 4])
    assert table.cards == set(ELEVEN)
    return table
