import json
import subprocess
import sys
import time
from contextlib import closing
from itertools import takewhile
from random import Random

from tosstable.play.store.database import open_for_reading
from tosstable.play.store.stored_game import stored_games
from tosstable_scoring.record import replay, write_record


def views_after_each_step(game):
    lines, views = [], []
    for step in game.steps:
        lines += step["lines"]
        played = replay(write_record(game.game, lines))
        views.append(repr(played.game.view(played.state)))
    return views


def test_a_kill_at_any_moment_loses_and_doubles_no_shown_move(tmp_path, long_run, pytestconfig):
    random, kills, resumable = Random(1), 200 if long_run else 4, None
    for seed in range(kills):
        command = [sys.executable, "-m", "tests.endurance.victim", str(tmp_path), str(seed)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, cwd=pytestconfig.rootpath
        ) as victim:
            try:
                offered = list(map(json.loads, takewhile(lambda line: line != "ready\n", victim.stdout)))
                lines = [victim.stdout.readline() for _ in range(random.randint(1, 45))]
                time.sleep(random.uniform(0, 0.01))  # So that the kill falls anywhere, commits included.
            finally:
                victim.kill()
            lines += victim.stdout.readlines()
        assert offered == ([resumable] if resumable else [])
        shown = dict(json.loads(line) for line in lines if line.endswith("\n"))
        with closing(open_for_reading(tmp_path)) as connection:
            games = {game.id: game for game, _ in stored_games(connection)}
        for game_id, view in shown.items():
            # Steps that were stored as the kill came may not have been shown yet.
            assert view in views_after_each_step(games[game_id])[-3:]
        last = games[max(games)]
        resumable = [last.id, views_after_each_step(last)[-1]] if last.on_table else None
    assert not list(tmp_path.glob("damaged*"))
    print(f"\n{kills} kills in {len(games)} games: no shown move lost or doubled.")
