"""Phototransistors under the cards, which see the shadows of coins."""
