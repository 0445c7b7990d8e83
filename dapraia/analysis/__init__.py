"""One analysis reads the text and records what it is sure of. The built-in reader and the checker both rely on it."""
