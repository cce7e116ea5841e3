"""Scores an uploaded picture, and adds up again after the operator's corrections. Nothing is stored."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, status
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from tosstable.config import Section
from tosstable.errors import BadInput
from tosstable.messages.console import Json
from tosstable.web.answers import ScoredPhoto, Total
from tosstable.web.front_desk import Desk, require_operator
from tosstable.web.gate import PHOTO_PATH
from tosstable_scoring.cards import Colour
from tosstable_scoring.pennies_and_dimes.pieces import Option, parse_face, points

router = APIRouter(prefix=PHOTO_PATH, tags=["operator"], dependencies=[Depends(require_operator)])

_BODY = {"requestBody": {"required": True, "content": {"image/*": {"schema": {"type": "string"}}}}}
_scoring = asyncio.Lock()


class Corrected(Section):
    cards: list[Annotated[str, Field(max_length=8)] | None] = Field(max_length=100)
    """Each card's face, or null for one that is face down."""
    coins: list[Annotated[int, Field(ge=0)] | None] = Field(max_length=200)
    """The index of each coin's card, or null for a miss."""


@router.post("", openapi_extra=_BODY, response_model=ScoredPhoto)
async def score_photo(desk: Desk, request: Request) -> Json:
    """The body is a JPEG, PNG or WebP of up to 25 MB. The answer is that of `tosstable score --json`."""
    picture = await request.body()
    if _scoring.locked():  # Two at once could starve the table of memory.
        raise HTTPException(status.HTTP_429_TOO_MANY_REQUESTS, "Another picture is being scored. Try again.")
    async with _scoring:
        return await run_in_threadpool(desk.score_photo, picture, desk.console.settings)


@router.post("/total")
async def total(desk: Desk, corrected: Corrected) -> Total:
    """Each coin's points and the score, by the table's house rules."""
    faces = [None if face is None else parse_face(face) for face in corrected.cards]
    once = Option.ONCE_PER_CARD in desk.console.settings.rules.options
    score, each = dict.fromkeys(Colour, 0), []
    for number, on in enumerate(corrected.coins):
        if on is not None and on >= len(faces):
            raise BadInput(f"Coin {number + 1} is on card {on}, but there are only {len(faces)} cards.")
        face = None if on is None or (once and on in corrected.coins[:number]) else faces[on]
        each.append(points(face) if face else 0)
        if face:
            score[face.colour] += points(face)
    return Total(points=each, score=score)
