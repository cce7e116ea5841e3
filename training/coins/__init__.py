"""Makes the network that finds coins."""
