"""Sets tables as text for a terminal, or as Markdown. Names and sentences in them stay plain text."""

import io
import re
import textwrap

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from dapraia.bench.tables import Table
from dapraia.phrasing import plain

_GAP = 2
_MARKUP = re.compile(r"[\\`*\[\]<>|&~]|(?<!\w)_|_(?!\w)")


def as_text(table: Table, width: int) -> str:
    """The table under its title, which is the first line."""
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    columns = zip(table.headers, *table.rows, strict=True)
    is_tight = sum(max(len(line) for cell in column for line in _lines(cell)) + _GAP for column in columns) > width
    for header in table.headers:
        # Headers give way first, so that names and figures stay whole.
        grid.add_column(Text(header.replace(" ", "\n") if is_tight else header), overflow="fold")
    is_tall = any("\n" in cell for row in table.rows for cell in row)
    for index, row in enumerate(table.rows):
        if is_tall and index:
            grid.add_row()
        grid.add_row(*(Text("\n".join(_lines(cell))) for cell in row))
    page = io.StringIO()
    Console(file=page, width=width, color_system=None).print(grid)
    lines = [line.rstrip() for line in page.getvalue().splitlines()]
    notes = [line for note in table.notes for line in ("", *textwrap.wrap(plain(note), width))]
    return "\n".join([table.title, *lines, *notes])


def as_markdown(table: Table) -> str:
    rows = [table.headers, ["---"] * len(table.headers), *table.rows]
    grid = "\n".join(f"| {' | '.join('<br>'.join(map(_escaped, _lines(cell))) for cell in row)} |" for row in rows)
    return "\n\n".join([f"### {table.title}", grid, *(_escaped(plain(note)) for note in table.notes)])


def _lines(cell: str) -> list[str]:
    return [plain(line) for line in cell.split("\n")]


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
