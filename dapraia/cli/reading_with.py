"""Reads a sentence for a command: with a spinner while a model works, and the fallback's line once it is gone."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from dapraia.cli import terminal
from dapraia.messages import say
from dapraia.phrasing import plain

if TYPE_CHECKING:
    from dapraia.reading import Reading


@dataclass(frozen=True, slots=True)
class ReaderChoice:
    model: str | None  # as for `dapraia.parse`
    allow_remote: bool
    prompt_file: Path | None = None

    def waiting(self, lang: str | None) -> AbstractContextManager[None]:
        return terminal.spinner(say("prefs.reading", lang)) if self.model else nullcontext()

    def read(self, text: str, lang: str | None, wind_unit: str | None = None) -> "Reading":
        from dapraia import api

        fallbacks: list[str] = []
        is_watched = self.model and not lang and terminal.is_interactive()
        with self.waiting(api.parse(text, None).lang if is_watched else lang):
            reading = api.parse(
                text,
                self.model,
                lang=lang,
                wind_unit=wind_unit,
                allow_remote_model=self.allow_remote or None,
                prompt_file=self.prompt_file,
                on_fallback=fallbacks.append,
            )
        for line in fallbacks:
            terminal.err(plain(line))
        return reading
