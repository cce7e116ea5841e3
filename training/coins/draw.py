"""Draw the scenes that the coin finder learns from."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from tosstable.sensors.camera.plane import Picture
from training import sources
from training.coins.grounds import CARD
from training.coins.scenes import MOST_COINS, Composer

_NO_COIN = -1000.0


def open_cards(folder: Path) -> list[Picture]:
    """Courts, aces and backs come several times over: they are what a coin hides on."""
    sources.fetch(folder)
    cards: list[Picture] = []
    for name in sources.TRAINING_DECKS:
        deck = sources.load_deck(folder, name)
        paper = np.percentile(deck.faces[1], 80, axis=(0, 1))
        faces = [np.clip(face * (255 / paper), 0, 255).astype(np.uint8) for face in deck.faces]
        cards += faces + (faces[10::13] + faces[11::13] + faces[12::13] + faces[:1]) * 3 + [deck.back] * 5
    return [np.asarray(cv2.resize(card, CARD, interpolation=cv2.INTER_AREA), np.uint8) for card in cards]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="where the open decks are, or are to be fetched to")
    parser.add_argument("scenes", type=Path, help="the .npz file to write")
    parser.add_argument("--count", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    composer = Composer(np.random.default_rng(options.seed), open_cards(options.sources))
    scenes = [composer.scene() for _ in range(options.count)]
    coins = np.full((len(scenes), MOST_COINS, 5), _NO_COIN, np.float32)
    for rows, scene in zip(coins, scenes, strict=True):
        rows[: len(scene.coins)] = scene.coins
    pictures = {
        name: [getattr(scene, name) for scene in scenes] for name in ("now", "before", "white", "litter")
    }
    np.savez(options.scenes, coins=coins, **pictures)


if __name__ == "__main__":
    main()
