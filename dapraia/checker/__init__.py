"""Judges proposals against the analysis. The certainty that earns `stated` is the same that permits a rejection."""
