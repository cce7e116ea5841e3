"""Compose a patch of table twice, without and with coins, as a poor camera would see it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from training.coins import grounds, things
from training.coins.paint import SCALE, Layer, blur, clouds, heading

SIZE = 448
MOST_COINS = 24
_LIGHT_SIZE = 56
_GRAIN_SIZE = 640
_FACES = 6000
_Y, _X = np.mgrid[:_LIGHT_SIZE, :_LIGHT_SIZE] * (SIZE / SCALE / _LIGHT_SIZE)
_DISC = np.clip(32.5 - np.hypot(*(np.mgrid[-2:66, -2:66] - 31.5)), 0, 1).astype(np.float32)


@dataclass(frozen=True)
class Scene:
    now: NDArray[np.uint8]
    before: NDArray[np.uint8]
    white: Layer
    """What paper looks like in each of the two pictures."""
    coins: Layer
    """A row each: x, y and radius in millimetres, is it copper, does it lie on another."""
    litter: NDArray[np.uint8]


@dataclass(frozen=True)
class _Lamp:
    shadow: Layer
    depth: float
    softness: float
    lean: Layer
    """Where a coin's footprint shows beside its top."""


@dataclass(frozen=True)
class _Camera:
    blur: float
    sharpening: float
    contrast: float
    """The tone curve's exponent."""
    noise: float
    grain: int
    jpeg_quality: int
    """0: not compressed."""


class Composer:
    def __init__(self, rng: Generator, cards: Sequence[NDArray[np.uint8]]) -> None:
        self._rng = rng
        self._cards = cards
        self._backs = [grounds.card_back(rng) for _ in range(1500)]
        self._tables = [grounds.table(rng, SIZE + 192).astype(np.float16) for _ in range(300)]
        self._faces = [[things.coin_face(rng, copper) for _ in range(_FACES)] for copper in (False, True)]
        self._grains = [_grain(rng) for _ in range(16)]
        corner = np.maximum(abs(np.mgrid[:222, :159].T - (110.5, 79)) - (103.5, 72), 0)
        self._card_cover = np.clip(8 - np.hypot(*corner.T), 0, 1).astype(np.float32)

    def scene(self) -> Scene:
        rng = self._rng
        now, before = self._cards_on_a_table()
        long = rng.random() < 0.25
        lamp = _Lamp(
            shadow=heading(rng) * (rng.uniform(1.5, 9) if long else rng.uniform(0, 1.6)),
            depth=rng.uniform(0.1, 0.65),
            softness=rng.uniform(0.25, 1.3),
            lean=heading(rng) * rng.uniform(0, 1.15) ** 2,
        )
        for _ in range(rng.integers(0, 2)):  # A coin that has since been taken away.
            self._coin(before, rng.uniform(0, SIZE / SCALE, 2), 9.2, bool(rng.integers(2)), lamp)
        litter = np.zeros((SIZE, SIZE, 3), np.float32)
        taken = []
        for _ in range(rng.integers(0, 4)):
            colours, cover, reach = things.litter(rng)
            at = rng.uniform(0, SIZE / SCALE, 2)
            place = _placing(at, reach / 32, rng.uniform(0, 7), cover.shape)
            _lay(now, colours, cover, place, lamp)
            _lay(litter, np.ones_like(colours), cover, place)
            taken.append((at, reach))
        coins = self._scatter(now, lamp, taken)
        dim = rng.random() < 0.25
        camera = _Camera(
            blur=rng.uniform(0.8, 2.0) if dim else rng.uniform(0.4, 1.5),
            sharpening=rng.uniform(0, 1) * (rng.random() < 0.15),
            contrast=float(np.exp(rng.normal(0.05, 0.14))),
            noise=rng.uniform(0.015, 0.06) if dim else 0.003 + rng.random() ** 3 * 0.04,
            grain=int(rng.integers(len(self._grains))),
            jpeg_quality=int(rng.integers(65, 95)) * (rng.random() < 0.6),
        )
        seen_now, white_now = self._photograph(now, camera)
        seen_before, white_before = self._photograph(before, camera)
        stray = (litter[..., 0] * 255).astype(np.uint8)
        return Scene(seen_now, seen_before, np.array([white_now, white_before]), coins, stray)

    def _cards_on_a_table(self) -> tuple[Layer, Layer]:
        rng = self._rng
        table = self._tables[rng.integers(len(self._tables))].astype(np.float32)
        turn = rng.normal(0, 0.02) if rng.random() < 0.6 else rng.uniform(0, 7)
        middle = np.full(2, SIZE / SCALE / 2)
        slip = rng.choice([0.05, 0.15, 0.15, 0.4, 0.8])
        now, before = (
            np.asarray(cv2.warpAffine(table, _placing(at, 1 / SCALE, turn, table.shape), (SIZE, SIZE)), "f4")
            for at in (middle, middle + rng.normal(0, 2 * slip, 2))
        )
        gap, filled = rng.uniform(0.2, 3), rng.uniform(0.35, 1)
        start = rng.uniform(-0.5, 0.5, 2)
        spin = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
        edge = _Lamp(heading(rng) * 0.3, rng.uniform(0, 0.5), 0.4, np.zeros(2, np.float32))
        for cell in np.ndindex(3, 3):
            if rng.random() > filled:
                continue
            at = middle + spin @ ((start + cell - 1) * (63.5 + gap, 88.9 + gap)) + rng.normal(0, 0.8, 2)
            card, angle = self._card(), turn + rng.normal(0, 0.02) + np.pi * rng.integers(2)
            for picture, spot in ((now, at), (before, at + rng.normal(0, slip, 2))):
                _lay(picture, card, self._card_cover, _placing(spot, 1 / SCALE, angle, card.shape), edge)
        return now, before

    def _card(self) -> Layer:
        rng = self._rng
        if rng.random() < 0.3:
            card = self._backs[rng.integers(len(self._backs))]
        else:
            card = self._cards[rng.integers(len(self._cards))].astype(np.float32) / 255
            if rng.random() < 0.3:  # Larger pips.
                x, y = (np.array(grounds.CARD) * rng.uniform(0.02, 0.14)).astype(int)
                card = np.asarray(cv2.resize(card[y:-y, x:-x], grounds.CARD), np.float32)
            if rng.random() < 0.2:
                card = grounds.with_ornament(rng, card)
        # Real ink is never quite black or pure.
        black, vivid = rng.uniform(0.02, 0.25), rng.uniform(0.65, 1.05)
        mixing = (np.eye(3) * vivid + (1 - vivid) / 3) * (1 - black)
        paper = rng.uniform(0.9, 1.03) * np.exp(rng.normal(0, 0.015, (3, 1)))
        return np.asarray(cv2.transform(card, np.column_stack([mixing, [black] * 3]) * paper), np.float32)

    def _scatter(self, picture: Layer, lamp: _Lamp, litter: list[tuple[NDArray[np.float64], float]]) -> Layer:
        rng = self._rng
        rows = np.empty((0, 5))
        for _ in range(rng.integers(10, MOST_COINS)):
            radius = rng.uniform(8.3, 10.2) if rng.random() < 0.82 else rng.uniform(7.6, 13.2)
            at, may_overlap = rng.uniform(0, SIZE / SCALE, 2), False
            if len(rows) and rng.random() < 0.35:
                other, may_overlap = rows[rng.integers(len(rows))], rng.random() < 0.55
                apart = rng.uniform(4.5, 17) if may_overlap else radius + other[2] + rng.uniform(0, 2)
                at = other[:2] + heading(rng) * apart
            gaps = np.hypot(*(rows[:, :2] - at).T)
            under = gaps < rows[:, 2] + radius - 0.01
            buried = under.sum() > 2 * may_overlap or (gaps + rows[:, 2] < radius + 3.5).any()
            crowded = (gaps[under] < 11).any() and (under.sum() > 1 or rows[under, 4].any())
            if buried or crowded or any(np.hypot(*(at - spot)) < reach + 6 for spot, reach in litter):
                continue
            copper = bool(rng.integers(2))
            self._coin(picture, at, radius, copper, lamp)
            rows = np.vstack([rows, [*at, radius, copper, under.any()]])
        return rows.astype(np.float32)

    def _coin(
        self, picture: Layer, at: NDArray[np.float64], radius: float, copper: bool, lamp: _Lamp
    ) -> None:
        rng = self._rng
        face = np.pad(self._faces[copper][rng.integers(_FACES)], ((2, 2), (2, 2), (0, 0)), "edge")
        place = _placing(at, radius / 32, rng.uniform(0, 7), face.shape, rng.normal(0, 0.01))
        wall = np.empty_like(face)
        wall[:] = face[20:48, 20:48].mean(axis=(0, 1)) * rng.uniform(0.3, 1.0)
        _lay(picture, wall, _DISC, place + np.column_stack([np.zeros((2, 2)), lamp.lean * SCALE]), lamp)
        _lay(picture, face * np.float32(rng.uniform(0.9, 1.1)), _DISC, place)

    def _photograph(self, picture: Layer, camera: _Camera) -> tuple[NDArray[np.uint8], Layer]:
        """The picture, and what paper would be taken to look like in it."""
        rng = self._rng
        light = np.exp(clouds(rng, _LIGHT_SIZE, 3) * rng.uniform(0, 0.08))
        if rng.random() < 0.3:  # A passer-by's shadow.
            shade = np.tanh(clouds(rng, _LIGHT_SIZE, 3) * rng.uniform(0.7, 4)) / 2 + 0.5
            light *= (1 - shade * rng.uniform(0.2, 0.7)) * rng.uniform(1, 1.2)
        seen = blur(np.maximum(picture, 1e-4) ** camera.contrast, camera.blur * rng.uniform(0.9, 1.1))
        if camera.sharpening:
            seen += (seen - blur(seen, 1.2)) * camera.sharpening
        seen *= _spread(light)
        if rng.random() < 0.2:  # Glare.
            x, y = rng.uniform(0, SIZE / SCALE, 2)
            spot = np.exp(-((_X - x) ** 2 + (_Y - y) ** 2) / rng.uniform(18, 80) ** 2)
            seen += _spread(spot * rng.uniform(0.1, 0.7))
        x, y = rng.integers(0, _GRAIN_SIZE - SIZE, 2)
        seen += self._grains[camera.grain][y : y + SIZE, x : x + SIZE] * camera.noise
        white = rng.uniform(65, 275) * np.exp(-abs(rng.normal(0, 0.12, 3)))
        taken = cv2.convertScaleAbs(cv2.transform(np.maximum(seen, 0), np.diag(white)))
        if camera.jpeg_quality:
            _, file = cv2.imencode(".jpg", taken, (cv2.IMWRITE_JPEG_QUALITY, camera.jpeg_quality))
            taken = cv2.imdecode(file, cv2.IMREAD_COLOR)
        judged = white * np.exp(rng.normal(0, 0.02, 3) + rng.normal(0, 0.08))
        return np.asarray(taken, np.uint8), np.minimum(judged, 255).astype(np.float32)


def _spread(field: NDArray[np.floating]) -> Layer:
    return np.asarray(cv2.merge([cv2.resize(field.astype(np.float32), (SIZE, SIZE))] * 3), np.float32)


def _grain(rng: Generator) -> Layer:
    """A sensor's noise, of unit spread: some grey, and some in coloured blotches."""
    grey, coloured = (rng.standard_normal((_GRAIN_SIZE, _GRAIN_SIZE, depth), np.float32) for depth in (1, 3))
    grain = blur(grey * rng.uniform(0, 0.5) + coloured, rng.uniform(0.4, 0.9))
    grain += blur(coloured, 1.6) * rng.uniform(0, 1.5)
    return np.asarray(grain / grain.std(), np.float32)


def _placing(
    at: NDArray[np.float64], mm_per_px: float, turn: float, shape: tuple[int, ...], squash: float = 0.0
) -> NDArray[np.float64]:
    """The affine map that puts a sprite's middle at `at`, in millimetres from the scene's corner."""
    spin = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    linear = spin * (1 + squash, 1 - squash) * mm_per_px * SCALE
    return np.column_stack([linear, at * SCALE - 0.5 - linear @ ((shape[1] - 1) / 2, (shape[0] - 1) / 2)])


def _lay(
    picture: Layer, colours: Layer, cover: Layer, place: NDArray[np.float64], lamp: _Lamp | None = None
) -> None:
    height, width = cover.shape
    corners = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]]) @ place.T
    margin = 2 if lamp is None else (np.hypot(*lamp.shadow) + 3 * lamp.softness) * SCALE
    left, top = np.clip(corners.min(axis=0) - margin, 0, SIZE).astype(int)
    right, bottom = np.clip(corners.max(axis=0) + margin, 0, SIZE).astype(int)
    if right <= left or bottom <= top:
        return
    local = place - [[0, 0, left], [0, 0, top]]
    size = (int(right - left), int(bottom - top))
    patch = picture[top:bottom, left:right]
    if lamp is not None:
        swept = np.zeros(size[::-1], np.float32)
        for reach in np.linspace(1, 0, 1 + int(np.hypot(*lamp.shadow) / 2), endpoint=False):
            cast = local + np.column_stack([np.zeros((2, 2)), lamp.shadow * SCALE * reach])
            swept = np.maximum(swept, cv2.warpAffine(cover, cast, size))
        patch *= cv2.merge([1 - lamp.depth * blur(swept, lamp.softness * SCALE)] * 3)
    alpha = cv2.warpAffine(cover, local, size)
    laid = cv2.warpAffine(np.asarray(colours, np.float32), local, size, borderMode=cv2.BORDER_REPLICATE)
    patch[:] = cv2.blendLinear(laid, patch, alpha, 1 - alpha)
