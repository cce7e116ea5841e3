"""The overhead camera, and single pictures."""
