"""Pushes news over WebSockets. Each listener gets the newest, so a slow one delays nobody."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from tosstable.errors import Fault
from tosstable.messages.console import Unknown

PULSE_SECONDS = 5.0
"""An empty message follows this much silence, by which a page tells a quiet table from a dead one."""
GONE = 4404
"""The code that closes a socket whose room or seat does not exist."""


class Broadcast:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: set[asyncio.Event] = set()

    def notify(self) -> None:
        """Safe from any thread."""
        if self._loop:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._wake)

    async def serve(self, socket: WebSocket, read: Callable[[], str]) -> None:
        """Until the listener leaves. Sockets only carry news out: one that speaks is closed."""
        self._loop = asyncio.get_running_loop()
        news = asyncio.Event()
        self._listeners.add(news)
        try:
            await socket.accept()
            async with asyncio.TaskGroup() as tasks:
                sending = tasks.create_task(_send(socket, read, news))
                await socket.receive()
                sending.cancel()
        finally:
            self._listeners.remove(news)

    def _wake(self) -> None:
        for news in self._listeners:
            news.set()


async def _send(socket: WebSocket, read: Callable[[], str], news: asyncio.Event) -> None:
    sent = None
    with suppress(WebSocketDisconnect):
        while True:
            news.clear()
            try:
                text = read()
            except Unknown as error:
                await socket.close(GONE, str(error))
                return
            except Fault:
                text = '{"on":false}'
            if text != sent:
                await socket.send_text(sent := text)
            try:
                async with asyncio.timeout(PULSE_SECONDS):
                    await news.wait()
            except TimeoutError:
                await socket.send_text("")
