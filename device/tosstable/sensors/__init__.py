"""Sensors: they report what lies on the mat, and decide nothing."""
