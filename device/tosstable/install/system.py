"""The system being set up. Every change goes through here, so a dry run and a scratch root are whole."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from tosstable.errors import BadInput


class System:
    """Paths are absolute, as the Pi will see them."""

    def __init__(self, root: Path = Path("/"), dry_run: bool = False) -> None:
        self.root, self.dry_run = root.resolve(), dry_run

    @property
    def live(self) -> bool:
        """False for a scratch root, which has files but nothing running."""
        return self.root == Path("/")

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def read(self, name: str) -> str | None:
        """Any bytes at all survive being read here and written back."""
        try:
            return self.path(name).read_bytes().decode(errors="surrogateescape")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except PermissionError:
            if self.dry_run:
                return None
            raise

    def write(self, name: str, text: str, mode: int = 0o644) -> bool:
        """Whole or not at all. False if it held that already."""
        if self.read(name) == text:
            return False
        if self._say("write", name):
            path = self.path(name)
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f".{path.name}.partial")
            try:
                partial.touch(mode)
                with partial.open("wb") as file:
                    file.write(text.encode(errors="surrogateescape"))
                    file.flush()
                    os.fsync(file.fileno())
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
        return True

    def make_folder(self, name: str, mode: int) -> None:
        if not self.path(name).is_dir() and self._say("make", name):
            self.path(name).mkdir(mode, parents=True)

    def link(self, name: str, target: str) -> None:
        """There is no moment at which the link is missing."""
        path = self.path(name)
        if not (path.is_symlink() and path.readlink() == Path(target)) and self._say("link", name, target):
            partial = path.with_name(f".{path.name}.partial")
            partial.unlink(missing_ok=True)
            partial.symlink_to(target)
            partial.replace(path)

    def remove(self, name: str) -> bool:
        path = self.path(name)
        if not os.path.lexists(path):
            return False
        if self._say("remove", name):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        return True

    def run(self, *command: str | Path) -> None:
        """A command that is told where the root is, and touches nothing outside it."""
        words = [str(word) for word in command]
        if self._say("run", shlex.join(words)):
            self.execute(words)

    def run_live(self, *command: str | Path) -> None:
        """A command that acts on the running system, so a scratch root goes without."""
        if self.live:
            self.run(*command)
        else:
            print(f"  {'skip':<7}{shlex.join(map(str, command))}")

    def execute(self, command: list[str], quietly: bool = False) -> str:
        """If `quietly`, returns what it printed. A failure is named by its last words."""
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        environment["DEBIAN_FRONTEND"] = "noninteractive"
        try:
            done = subprocess.run(
                command, env=environment, cwd="/", stdin=subprocess.DEVNULL, capture_output=quietly, text=True
            )
        except FileNotFoundError:
            raise BadInput(f"{command[0]} is not on this system, and the installer needs it.") from None
        if done.returncode:
            said = (done.stderr or "").strip().rpartition("\n")[2]
            failed = f"{shlex.join(command)[:120]} ended with status {done.returncode}."
            raise BadInput(f"{said or failed} Mend that, then run this again.")
        return done.stdout or ""

    def _say(self, verb: str, *what: str) -> bool:
        """Whether to go ahead."""
        print(f"  {verb:<7}{' -> '.join(what)}", flush=True)
        return not self.dry_run
