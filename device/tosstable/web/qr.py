"""QR codes for the pages to draw."""

import segno


def qr_squares(text: str) -> list[str]:
    """One string a row, with `1` for a dark square. The page adds the quiet border."""
    return ["".join(str(square) for square in row) for row in segno.make_qr(text).matrix]
