"""Small crops of the mat that show why a call was made. Only the latest games keep theirs."""

import shutil
from contextlib import suppress
from pathlib import Path

GAMES_KEPT = 50
MAX_BYTES = 60_000


class Evidence:
    def __init__(self, data: Path) -> None:
        self._folder = data / "evidence"

    def path(self, game_id: int, subject: str) -> Path:
        """`subject` is `coin-3` or `card-C4`."""
        return self._folder / str(game_id) / f"{subject}.jpg"

    def keep(self, game_id: int, subject: str, jpeg: bytes | None) -> None:
        path = self.path(game_id, subject)
        with suppress(OSError):  # A full disk must not stop the game.
            path.unlink(missing_ok=True)
            if jpeg and len(jpeg) <= MAX_BYTES:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(jpeg)

    def make_room(self, game_id: int) -> None:
        for folder in self._folder.glob("[0-9]*"):
            if folder.name.isdecimal() and not game_id - GAMES_KEPT < int(folder.name) < game_id:
                shutil.rmtree(folder, ignore_errors=True)
