"""One simulated world behind the pins, the I2C bus and the camera."""
