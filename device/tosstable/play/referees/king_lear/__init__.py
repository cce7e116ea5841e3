"""The referee of King Lear."""
