"""Makes the network that finds loose cards."""
