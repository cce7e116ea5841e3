"""Turns a text file, as people and their editors save it, into plain lines."""

import codecs
import re


def decode_text(raw: bytes) -> str:
    """Accept UTF-8, UTF-16, UTF-32 or Windows-1252, with any line endings or byte-order mark."""
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = raw.decode("utf-32", errors="replace")
    elif raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    elif b"\0" in raw[:2]:
        text = raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le", errors="replace")
    else:
        try:
            text = raw.decode("utf-8")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    invisible = "[\ufeff\u200b\u200e\u200f\x1a]"
    return re.sub(r"\r+\n|\r", "\n", re.sub(invisible, "", text))
