import pytest

from tests.ideal_rig import IdealRig


@pytest.fixture
def make_rig():
    return IdealRig


@pytest.fixture
def second_game(booth):
    """One game is finished and backed up. In the next, a penny lies on the seven of diamonds."""
    booth.lay_out(at_once=True)
    booth.toss(onto="KH")
    booth.finish()
    booth.press("ok")
    booth.clear_table()
    booth.wait(0.3)
    booth.lay_out(at_once=True)
    booth.toss(onto="7D")
    booth.expect(thrown=1)
    return booth
