"""Makes the networks that read card faces. Not installed with the table."""
