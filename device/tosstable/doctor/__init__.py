"""Checks each part of a table, and says how to mend what has failed."""
