"""Runs a command in this process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest import mock

from dapraia import messages
from dapraia.cli import app


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


class _Stream(io.StringIO):
    def __init__(self, text="", is_terminal=False):
        super().__init__(text)
        self._is_terminal = is_terminal

    def isatty(self):
        return self._is_terminal


def run(*arguments, answers=None):
    """`run("prefs", "…", "--yes")`. With `answers`, a list of lines, a person at a terminal types them."""
    at_terminal = answers is not None
    stdin = _Stream("".join(f"{answer}\n" for answer in answers or ()), at_terminal)
    stdout, stderr = _Stream(), _Stream(is_terminal=at_terminal)
    with (
        mock.patch.object(sys, "stdin", stdin),
        mock.patch.dict("os.environ", NO_COLOR="1", COLUMNS="80"),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
    ):
        try:
            status = app.run([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        finally:
            messages.use_language(None)
    return Outcome(status, stdout.getvalue(), stderr.getvalue())
