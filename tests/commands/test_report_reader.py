import datetime as dt
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dapraia.living.report_reader import read_report
from dapraia.living.times import days_told
from dapraia.living.vocabulary import likeliest_language

WEDNESDAY = dt.date(2026, 10, 7)
LINES = Path(__file__).with_name("reports.txt").read_text(encoding="utf-8").splitlines()
REPORTS = [line.split(" | ") for line in LINES if line and not line.startswith("#")]
MARKS = {"complaint": "", "description": "~", "loosen": "+"}


def read(text):
    return read_report(text, likeliest_language(text, "outing", "pt"), WEDNESDAY, WEDNESDAY)


def summary(text):
    found = []
    for remark in read(text).remarks:
        if remark.stance in MARKS and remark.level:
            when = remark.when
            hours = "" if not when else f"@{when.start:g}-{when.end:g}" if when.end > when.start else f"@{when.start:g}"
            found.append(f"{remark.topic}.{remark.level}{MARKS[remark.stance]}{hours}")
    return " ".join(found) or "-"


def test_every_labelled_report_is_read_as_labelled():
    assert {text: summary(text) for text, expected in REPORTS if summary(text) != expected} == {}


@pytest.mark.parametrize(
    ("text", "quotes"),
    [
        ("Ventou demais, e às 8h30 a areia já tava mole", ["Ventou demais", "às 8h30 a areia já tava mole"]),
        ("🏄 the waves were too big", ["waves were too big"]),
    ],
)
def test_each_remark_has_its_quote(text, quotes):
    assert [text[slice(*remark.span)] for remark in read(text).remarks] == quotes


def test_a_number_is_kept_as_an_observation():
    (remark,) = read("deu 30 nós, forte demais").remarks
    assert (remark.observed.number, remark.observed.unit) == (30, "knot")


def test_the_hours_of_the_outing_are_found():
    when = read("fui das 7 às 9 e tava frio").when
    assert (when.start, when.end) == (7, 9)


def test_a_negation_that_may_be_about_something_else_is_left_unread():
    account = read("não diria ventou demais")
    assert account.remarks == []
    assert account.unread


@pytest.mark.parametrize(
    ("text", "lang", "day"),
    [
        ("ontem ventou demais", "pt", 6),
        ("pior que ontem", "pt", None),
        ("went on Saturday", "en", 3),
        ("ontem não, hoje sim", "pt", 7),
    ],
)
def test_the_day_is_taken_from_the_words(text, lang, day):
    assert max(days_told(text, lang, WEDNESDAY), default=None) == (day and dt.date(2026, 10, day))


WORDS = sorted({word for text, _ in REPORTS for word in text.split()} | {":", "-", ".5", "24", "99", "h", "\n"})


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_text_gives_an_account_whose_spans_fit_it(text):
    account = read(text)
    spans = [remark.span for remark in account.remarks] + account.unread
    assert all(0 <= start < end <= len(text) for start, end in spans)
