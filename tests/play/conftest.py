import pytest

from tests.ideal_rig import IdealRig


@pytest.fixture
def make_rig():
    return IdealRig


@pytest.fixture
def tossing(booth):
    """Ten cards are down. The middle row is KH 7D hidden(9C) 3S QC."""
    booth.lay_out()
    return booth
