"""One load cell under each slot."""
