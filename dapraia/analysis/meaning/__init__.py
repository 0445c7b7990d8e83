"""Typed spans become mentions: what each is about, which way it bounds, and what could make that wrong."""
