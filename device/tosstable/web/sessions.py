"""Who has signed in as the operator, and who has guessed too often."""

import math
import secrets
import time
from collections.abc import Callable

from fastapi import HTTPException, status

GUESSES = 5
GUESS_SECONDS = 60.0
SESSION_SECONDS = 16 * 3600
_MAX_GUESSERS = 1024
_MAX_SESSIONS = 32


class Sessions:
    """Guesses are counted by address, so that a stranger cannot lock the operator out with one phone."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._expiries: dict[str, float] = {}
        self._guesses: dict[str, list[float]] = {}

    def sign_in(self, address: str, guess: str, code: str) -> str:
        """The new session's token."""
        now = self._clock()
        self._guesses = {
            guesser: recent
            for guesser, times in self._guesses.items()
            if (recent := [then for then in times if now - then < GUESS_SECONDS])
        }
        earlier = self._guesses.get(address, [])
        if len(earlier) >= GUESSES or (not earlier and len(self._guesses) >= _MAX_GUESSERS):
            wait = math.ceil(GUESS_SECONDS - (now - earlier[0] if earlier else 0))
            message = f"Too many wrong codes. Wait {wait} seconds."
            raise HTTPException(status.HTTP_429_TOO_MANY_REQUESTS, message, {"Retry-After": str(wait)})
        if not secrets.compare_digest(_plain(guess), _plain(code)):
            self._guesses[address] = [*earlier, now]
            raise HTTPException(status.HTTP_401_UNAUTHORIZED, "That is not this table's code.")
        token = secrets.token_urlsafe(24)
        self._expiries = dict([*self._expiries.items(), (token, now + SESSION_SECONDS)][-_MAX_SESSIONS:])
        return token

    def is_valid(self, token: str | None) -> bool:
        return self._expiries.get(token or "", -math.inf) > self._clock()

    def sign_out(self, token: str | None) -> None:
        self._expiries.pop(token or "", None)


def _plain(code: str) -> bytes:
    return "".join(code.upper().replace("-", " ").split()).encode(errors="replace")
