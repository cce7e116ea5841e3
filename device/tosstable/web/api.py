"""Puts the routes and pages together, and turns each kind of refusal into one line."""

import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response, status
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from tosstable.errors import BadInput, Fault
from tosstable.messages.console import Stale, Unknown
from tosstable.messages.simulation import Simulation
from tosstable.web.front_desk import FrontDesk
from tosstable.web.gate import Gate
from tosstable.web.routes import operator, photo, rooms, spectator
from tosstable.web.routes.simulator import simulator_routes
from tosstable_scoring.errors import RulesError

_STATIC = Path(__file__).with_name("static")
_PAGES = ("tv", "console", "photo", "games")
_UNPROCESSABLE = 422
_STATUSES: dict[type[Exception], int] = {
    BadInput: _UNPROCESSABLE,
    RulesError: _UNPROCESSABLE,
    RequestValidationError: _UNPROCESSABLE,
    Stale: status.HTTP_409_CONFLICT,
    Unknown: status.HTTP_404_NOT_FOUND,
    Fault: status.HTTP_503_SERVICE_UNAVAILABLE,
    sqlite3.DatabaseError: status.HTTP_503_SERVICE_UNAVAILABLE,
}


def build_api(desk: FrontDesk, simulation: Simulation | None) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from the internet.
    api = FastAPI(title="tosstable", version=str(spectator.API_VERSION), docs_url=None, redoc_url=None)
    api.state.front_desk = desk
    api.add_middleware(Gate)
    for kind, code in _STATUSES.items():
        api.add_exception_handler(kind, _refusal(code))
    for routes in (spectator, operator, photo, rooms):
        api.include_router(routes.router)
    if simulation:
        api.include_router(simulator_routes(simulation))
    pages = {"/": "play" if simulation else "tv"} | {f"/{page}": page for page in _PAGES}
    for path, page in pages.items():
        api.add_api_route(path, _page(page), include_in_schema=False)
    api.mount("/static", StaticFiles(directory=_STATIC))
    return api


def _page(name: str) -> Callable[[], Awaitable[Response]]:
    async def page() -> Response:
        return FileResponse(_STATIC / name / "index.html")

    return page


def _refusal(code: int) -> Callable[[Request, Exception], Awaitable[Response]]:
    async def refuse(_: Request, error: Exception) -> Response:
        line = _first_complaint(error) if isinstance(error, RequestValidationError) else str(error)
        # JSON can carry half of a surrogate pair, which cannot be sent back.
        return JSONResponse({"detail": line.encode(errors="replace").decode()[:300]}, code)

    return refuse


def _first_complaint(error: RequestValidationError) -> str:
    complaint = error.errors()[0]
    subject = [part for part in complaint["loc"] if isinstance(part, str)][-1]
    return f"{subject}: {complaint['msg'].removeprefix('Value error, ')}."
