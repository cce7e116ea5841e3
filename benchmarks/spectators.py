"""Times each move on its way to many spectators, one of them stalled. Run: python -m benchmarks.spectators

The table is the real one, with its threads, its database and its server, in a process of its own. A move is
timed from before its command is sent until a spectator has it, so the commit to disk is included.
"""

import argparse
import asyncio
import json
import socket
import time
from contextlib import AsyncExitStack
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.serving import percentile, served_table, sign_in

TARGET_MS = 100
_LAID = {"C3": "7D", "E3": "3S", "B3": "KH", "F3": "QC", "D2": "2H"}
_LAID |= {"D4": "8C", "C2": "9D", "E4": "5S", "E2": "AH", "C4": "JS"}


class Operator:
    def __init__(self, client: httpx.AsyncClient, revision: int) -> None:
        self._client, self.revision = client, revision

    async def command(self, **command: str) -> httpx.Response:
        answer = await self._client.post("commands", json={"revision": self.revision, "command": command})
        self.revision = answer.raise_for_status().json()["revision"]
        return answer

    async def fill_the_table(self) -> int:
        """Eleven cards and ten coins make the largest state. Returns its size in bytes."""
        answer = await self.command(do="start_game")
        for slot, face in _LAID.items():
            player = answer.json()["view"]["board"]["turn"]
            answer = await self.command(do="enter", line=f"{player} lay {face} {slot}")
        for player, slot in zip(cycle(("red", "black")), _LAID):
            answer = await self.command(do="enter", line=f"{player} toss {slot} at 9 9 covers {slot} 100%")
        return len(answer.content)


async def arrival(spectator: ClientConnection, revision: int) -> float:
    """When it hears of a revision after this one. Only the start of a message is read, to spare the CPU."""
    while True:
        if text := await spectator.recv():
            heard = json.loads(str(text).partition(',"step"')[0] + "}")
            if heard["revision"] > revision:
                return time.perf_counter()


def cramped_socket(port: int) -> socket.socket:
    """With a small window and small packets, the server's buffers for it fill within a few dozen moves."""
    cramped = socket.socket()
    cramped.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    cramped.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    cramped.connect(("127.0.0.1", port))
    return cramped


async def measure(port: int, cookies: httpx.Cookies, spectators: int, moves: int) -> None:
    live = f"ws://127.0.0.1:{port}/api/live"
    async with AsyncExitStack() as stack:
        client = httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}/api/", cookies=cookies, trust_env=False)
        await stack.enter_async_context(client)
        operator = Operator(client, (await client.get("state")).json()["revision"])
        size = await operator.fill_the_table()
        stalled = await stack.enter_async_context(
            connect(live, sock=cramped_socket(port), ping_interval=None)
        )
        stalled.transport.pause_reading()
        crowd = [await stack.enter_async_context(connect(live, proxy=None)) for _ in range(spectators - 1)]

        delays: list[list[float]] = []
        for slot in islice(cycle(_LAID), moves):
            arrivals = asyncio.gather(*(arrival(spectator, operator.revision) for spectator in crowd))
            await asyncio.sleep(0.02)
            began = time.perf_counter()
            await operator.command(do="enter", line=f"knock 1 {slot}")
            delays.append([(moment - began) * 1000 for moment in await arrivals])

        stalled.transport.resume_reading()
        backlog = 0
        async for text in stalled:
            backlog += bool(text)
            if f'"revision":{operator.revision},' in str(text):
                break

    every = [delay for move in delays for delay in move]
    unluckiest = max(percentile(own, 95) for own in zip(*delays, strict=True))
    print(f"{spectators} spectators, {moves} moves, {size / 1000:.1f} kB a state.")
    print(f"All: median {percentile(every, 50):.0f} ms, 95th percentile {percentile(every, 95):.0f} ms.")
    print(f"The unluckiest spectator's 95th percentile: {unluckiest:.0f} ms (target {TARGET_MS} ms).")
    print(f"The stalled one was sent {backlog} states, and had the newest once it read again.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spectators", type=int, default=100)
    parser.add_argument("--moves", type=int, default=200)
    options = parser.parse_args()
    with (
        TemporaryDirectory() as folder,
        served_table(Path(folder)) as port,
        sign_in(port, Path(folder)) as client,
    ):
        asyncio.run(measure(port, client.cookies, options.spectators, options.moves))


if __name__ == "__main__":
    main()
