"""Hardware in the loop: the pytest plugin, and the guided run that measures a real table."""
