import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from dapraia.cli.render import render_reading
from dapraia.cli.render_text import underline
from dapraia.reading import AnyOf, Reading, Rejected, Rule, Unread

TEXT = "kite no Posto 6, vento até 25 nós, rajada até 30, sem chuva, antes das 10 ou depois das 16, sem muvuca"


@pytest.fixture(autouse=True)
def eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


def span(words, text=TEXT):
    return text.index(words), text.index(words) + len(words)


def rule(field, value, words, **more):
    return Rule(field=field, value=value, quote=words, span=span(words), **more)


def above_the_carets(excerpt, carets):
    first, last = carets.index("^"), len(carets)
    return "".join(char for at, char in enumerate(excerpt) if first < cell_len(excerpt[: at + 1]) <= last)


def whole_reading():
    doubt = {"basis": "assumed", "note": "Falta a unidade.", "note_span": span("30"), "suggestion": "até 30 nós"}
    return Reading(
        text=TEXT,
        lang="pt",
        reader="gemma4:12b",
        activity="kite",
        rules=[
            rule("wind_max_kmh", 46.3, "até 25 nós", written={"number": 25, "unit": "knot"}, proposed=25),
            rule("gust_max_kmh", 55.56, "rajada até 30", written={"number": 30}, **doubt),
            rule("rain_chance_max", 20, "sem chuva", basis="vague"),
        ],
        any_of=[
            AnyOf(options=[[rule("latest_hour", 10, "antes das 10")], [rule("earliest_hour", 16, "depois das 16")]])
        ],
        rejected=[
            Rejected(
                field="earliest_hour",
                value=6,
                quote="Posto 6",
                span=span("Posto 6"),
                reason="decoy",
                message="É um lugar.",
            ),
            Rejected(
                field="mood", value={"a": "\x1b[2J"}, quote=None, reason="malformed", message="Campo\x1b[2J ruim."
            ),
        ],
        unread=[Unread(quote="sem muvuca", span=span("sem muvuca"), message="Nada mede isso.")],
    )


def test_a_reading_shows_all_that_happened_to_it():
    shown = render_reading(whole_reading())
    for expected in (
        "Entendi assim, para kite: (lido por gemma4:12b)",
        "✓ vento até 25 nós (46,3 km/h)    “até 25 nós”",
        "ou ✓ a partir de 16h",
        "? Suposto: rajadas até 30 nós (55,6 km/h)",
        "escreva “até 30 nós”",
        "~ Vago: “sem chuva” não traz número, então usei 20%",
        "O modelo propôs 25 km/h",
        "✗ Rejeitado: a partir de 6h",
        "! Não lido: “sem muvuca”",
    ):
        assert expected in shown
    lines = shown.split("\n")
    marked = [above_the_carets(lines[at - 1], line) for at, line in enumerate(lines) if "^" in line]
    assert marked == ["30", "Posto 6", "sem muvuca"]
    assert "\x1b" not in shown
    assert max(map(cell_len, lines)) < 80


def test_colour_is_only_an_extra(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[32m✓\x1b[0m" in render_reading(whole_reading())
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in render_reading(whole_reading())


@pytest.mark.parametrize(
    "before",
    [
        "🏄 海辺 ",
        "mare\u0301 e no\u0301s ",
        "first line\r\n\tsecond ",
        "long " * 300,
        "海" * 90,
        "👨‍👩‍👧 🇧🇷 ☀️ ",
        "שלום ",
    ],
    ids=["wide", "decomposed", "lines", "long", "unbroken", "joined emoji", "right to left"],
)
def test_the_carets_stand_under_the_words(before):
    text = f"{before}até 12 e depois " + "mais " * 40
    excerpt, carets = underline(text, span("até 12", text), 4, "warn")
    assert above_the_carets(excerpt, carets) == "até 12"
    assert cell_len(excerpt) < 80
    assert not set(excerpt) & set("\u200d\ufe0f\n\tש")


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.text("ab 海\n", min_size=1, max_size=200), st.data())
def test_an_excerpt_always_fits(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    lines = underline(text, (start, data.draw(st.integers(start + 1, len(text)))), 4, "warn")
    assert max(map(cell_len, lines)) <= 80
