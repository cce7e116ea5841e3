import pytest

from tosstable.play.store.stored_game import stored_games

YEAR = 365 * 86400


@pytest.mark.parametrize("jump", [-50 * YEAR, -3600, 10 * YEAR])
def test_a_jump_in_mid_game_moves_no_timer_and_no_rank(booth, monkeypatch, jump):
    wall = [1.8e9]
    monkeypatch.setattr("time.time", lambda: wall[0])
    booth.stepped.wall_clock = lambda: wall[0]
    for _ in range(2):
        booth.lay_out(at_once=True)
        booth.toss(onto="KH")
        booth.expect(thrown=1)
        wall[0] += jump / 2
        booth.stepped.skip(55)
        booth.expect(asking=None, within=0)
        booth.stepped.skip(6)
        booth.expect(asking="still on", within=0)
        booth.press("ok")
        booth.finish()
        booth.clear_table()
        booth.expect(step="attract")
        booth.cut_power()
        booth.power_on()

    table = booth.stepped.table
    assert [standing.game_id for standing in table.choices.leaderboard(10)] == [1, 2]
    assert all(60 < game.seconds < 100 for game, _ in stored_games(table.journal.connection))
    assert 1 <= table.totals().games_an_hour <= 2
