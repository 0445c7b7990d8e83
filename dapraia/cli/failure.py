"""With `--json`, a job that could not be done still prints JSON."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dapraia.cli import terminal
from dapraia.errors import DapraiaError, InputError


@contextmanager
def json_of_failure(as_json: bool, result: Callable[[str], object]) -> Iterator[None]:
    """`result` makes it from the error's message. Bad usage prints none."""
    try:
        yield
    except DapraiaError as error:
        if as_json and not isinstance(error, InputError):
            terminal.print_json(result(str(error)))
        raise
