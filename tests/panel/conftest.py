import pytest

from tests.ideal_rig import IdealRig


@pytest.fixture
def make_rig():
    return IdealRig
