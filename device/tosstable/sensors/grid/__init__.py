"""The pressure and infrared grids: a Pico scans, and this package turns its frames into observations."""
