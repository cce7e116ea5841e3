"""The table: the one writer of games, with its referee and journal."""
