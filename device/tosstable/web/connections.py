"""Keeps a crowd of connections from using up the files that the table itself needs to open."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_CONNECTIONS = 700
MAX_CONNECTIONS_AN_ADDRESS = 150
_FIRST_REQUEST_SECONDS = 20.0


class CountedConnection(H11Protocol):
    """uvicorn's own limit counts only those that finish a request, and treats all callers as one."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        address = self.client and self.client[0]
        alike = sum((other.client and other.client[0]) == address for other in self.connections)
        if len(self.connections) > MAX_CONNECTIONS or alike > MAX_CONNECTIONS_AN_ADDRESS:
            transport.abort()
        else:
            self.loop.call_later(_FIRST_REQUEST_SECONDS, self._close_if_silent)

    def _close_if_silent(self) -> None:
        # One that became a WebSocket has handed over its place among the connections.
        if self.cycle is None and self in self.connections:
            self.transport.abort()
