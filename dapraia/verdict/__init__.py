"""Judges plans against forecasts, and words the answer."""
