"""Every request passes here first: other sites' pages are turned away, and bodies are kept small."""

from urllib.parse import urlsplit

from fastapi import HTTPException, status
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_MESSAGE_BYTES = 8_000
MAX_PHOTO_BYTES = 25_000_000
PHOTO_PATH = "/api/photo"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        if scope["type"] == "websocket":
            if _from_another_site(headers):
                await send({"type": "websocket.close", "code": status.WS_1008_POLICY_VIOLATION})
            else:
                await self._app(scope, receive, send)
        elif scope["method"] not in ("GET", "HEAD") and _from_another_site(headers):
            refusal = {"detail": "Only this table's own pages may send it commands."}
            await JSONResponse(refusal, status.HTTP_403_FORBIDDEN)(scope, receive, send)
        else:
            limit = MAX_PHOTO_BYTES if scope["path"] == PHOTO_PATH else MAX_MESSAGE_BYTES
            # The camera's view must never reach a browser's disk.
            caching = "no-store" if scope["path"].startswith("/api/") else "no-cache"
            await self._app(scope, _limited(receive, limit), _with_headers(send, caching))


def _from_another_site(headers: Headers) -> bool:
    """A browser always names the page behind a command. Other programs name none."""
    origin = headers.get("origin")
    try:
        return origin is not None and urlsplit(origin).netloc != headers.get("host")
    except ValueError:
        return True


def _limited(receive: Receive, limit: int) -> Receive:
    received = 0

    async def limited() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1000} kB"
            raise HTTPException(413, f"That is too large. The limit is {size}.")
        return message

    return limited


def _with_headers(send: Send, caching: str) -> Send:
    async def with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update({**_HEADERS, "Cache-Control": caching})
        await send(message)

    return with_headers
