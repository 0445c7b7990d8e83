"""Draws the README's picture from what two commands really print. `make docs` runs it, in a scratch home."""

from html import escape

from rich.console import Console
from rich.text import Text
from support.pages import printed_by

COMMANDS = (
    'dapraia prefs "kitesurf in 15 to 25 knots, from 11am, no rain" \\\n'
    "    --spot Cumbuco:-3.6263,-38.7296@NNE --no-model --yes",
    "dapraia check --days 4 --forecast data/forecasts --now 2026-10-06T20:00",
)
COLUMNS, CELL_WIDTH, LINE_HEIGHT, MARGIN = 80, 8.4, 19, 18
BACKGROUND, INK, DIM = "#14212b", "#dde6ec", "#8b9ba8"
PALETTE = {1: "#ff7b72", 2: "#7ee787", 3: "#f2cc60", 6: "#76d4e6"}  # by ANSI number


def picture() -> str:
    console = Console(width=COLUMNS)
    screen = "\n".join(f"\x1b[36m$ {command}\x1b[0m\n{printed_by(command)}" for command in COMMANDS)
    lines = Text.from_ansi(screen.rstrip())
    rows = [row for line in lines.split(allow_blank=True) for row in line.wrap(console, COLUMNS)]
    width, height = round(COLUMNS * CELL_WIDTH + 2 * MARGIN), len(rows) * LINE_HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            ' font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14">',
            f'<rect width="100%" height="100%" rx="8" fill="{BACKGROUND}"/>',
            *(drawn for number, row in enumerate(rows) for drawn in _drawn(row, number, console)),
            "</svg>\n",
        ]
    )


def _drawn(row: Text, number: int, console: Console) -> list[str]:
    """Each run of one style starts at its own cell and fills its own cells, so that columns line up in any font."""
    runs, column = [], 0
    for text, style, _ in row.render(console):
        if words := text.strip():
            ink = DIM if style and style.dim else PALETTE.get(style and style.color and style.color.number, INK)
            weight = ' font-weight="bold"' if style and style.bold else ""
            x, y = MARGIN + (column + text.index(words)) * CELL_WIDTH, MARGIN + number * LINE_HEIGHT + 14
            place = f'x="{x:.1f}" y="{y}" textLength="{len(words) * CELL_WIDTH:.1f}"'
            runs.append(f'<text {place} fill="{ink}"{weight} xml:space="preserve">{escape(words)}</text>')
        column += len(text)
    return runs
