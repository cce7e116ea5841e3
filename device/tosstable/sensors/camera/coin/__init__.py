"""The steps of finding coins. Callers use `tosstable.sensors.camera.coins`."""
