"""The nightly run: the crontab line, and a message only when it matters."""
