"""The manual says what the product does. `make docs` rewrites its outputs, by setting DAPRAIA_TEST_REWRITE."""

import os
import re
import runpy
from pathlib import Path

import pytest
from support.ollama import FakeOllama
from support.openmeteo import FakeOpenMeteo
from support.pages import EXAMPLE, with_real_output

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
FENCED = re.compile(r"^(`{3,}).*?^\1$", re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def checkout(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def services(monkeypatch):
    with FakeOpenMeteo() as forecasts, FakeOllama().install(monkeypatch):
        forecasts.install(monkeypatch)
        yield


def read(path):
    return path.read_text(encoding="utf-8")


def assert_holds(path, real):
    if os.environ.get("DAPRAIA_TEST_REWRITE"):
        path.write_text(real, encoding="utf-8")
    assert read(path) == real, "if the new output is right, run: make docs"


@pytest.mark.parametrize("name", [name for name, path in PAGES.items() if EXAMPLE.search(read(path))])
def test_examples_show_their_real_output(name, services):
    assert_holds(PAGES[name], with_real_output(read(PAGES[name])))


def test_the_picture_shows_the_real_output(services, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert_holds(ROOT / "docs" / "terminal.svg", runpy.run_path(ROOT / "docs" / "scripts" / "picture.py")["picture"]())


def test_an_output_that_drifted_is_noticed():
    page = '```console\n$ dapraia --version\ndapraia 0\n```\n```pycon\n>>> print("a", 1 + 1)\na 3\n```\n'
    real = with_real_output(page)
    assert "dapraia 0\n" not in real
    assert "\na 2\n" in real
    assert with_real_output(elided := real.replace("a 2", "a ...")) == elided


def anchors(path):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", read(path)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    broken = []
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCED.sub("", read(PAGES[name]))):
        path = PAGES[name].parent / (target or name)
        if not path.exists() or (anchor and anchor not in anchors(path)):
            broken.append((target, anchor))
    assert broken == []


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if name != "README.md" and f"(docs/{name})" not in read(PAGES["README.md"])] == []
