"""Sets a Pi up as a table. It uses the standard library alone, so that it runs from a fresh clone."""
