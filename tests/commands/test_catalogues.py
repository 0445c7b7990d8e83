import ast
import re
import string

import pytest

from dapraia.messages import LANGUAGES, catalogue
from dapraia.resources import PACKAGE

AREAS = sorted(path.stem for path in (PACKAGE / "messages").glob("*.toml"))
KEY = re.compile(rf"(?:{'|'.join(AREAS)})\.\w+")
FILE_NAME = re.compile(r".*\.(toml|json|jsonl|md|txt|log|lock|png)")


def placeholders(wording):
    return {name for _, name, _, _ in string.Formatter().parse(wording) if name is not None}


@pytest.fixture(scope="module")
def nodes():
    trees = [(path.name, ast.parse(path.read_text(encoding="utf-8"))) for path in PACKAGE.rglob("*.py")]
    return [(name, node) for name, tree in trees for node in ast.walk(tree)]


def entry(key):
    area, name = key.split(".", 1)
    return catalogue(area).get(name) if area in AREAS else None


@pytest.mark.parametrize("area", AREAS)
def test_every_message_has_each_language_with_the_same_placeholders(area):
    for name, wordings in catalogue(area).items():
        assert set(wordings) == set(LANGUAGES), name
        assert all(wordings.values()), name
        assert len({frozenset(placeholders(wording)) for wording in wordings.values()}) == 1, name


def test_every_key_in_the_source_exists(nodes):
    parts = {id(part) for _, node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    strings = [(name, node.value) for name, node in nodes if isinstance(node, ast.Constant) and id(node) not in parts]
    strings = [(name, text) for name, text in strings if name != "__init__.py"]  # there they name modules
    keys = {(name, text) for name, text in strings if isinstance(text, str) and KEY.fullmatch(text)}
    assert len(keys) > 100
    assert [(name, key) for name, key in keys if not entry(key) and not FILE_NAME.fullmatch(key)] == []


def test_every_key_that_is_put_together_has_messages_to_reach(nodes):
    for name, node in nodes:
        is_say = isinstance(node, ast.Call) and getattr(node.func, "id", None) == "say"
        if is_say and isinstance(node.args[0], ast.JoinedStr) and isinstance(node.args[0].values[0], ast.Constant):
            area, _, start = node.args[0].values[0].value.partition(".")
            assert area not in AREAS or any(key.startswith(start) for key in catalogue(area)), (name, node.lineno)


def test_every_call_fills_the_placeholders_of_its_message(nodes):
    unfilled = []
    for name, node in nodes:
        if not (isinstance(node, ast.Call) and getattr(node.func, "id", None) == "say"):
            continue
        given = {keyword.arg for keyword in node.keywords}
        first = node.args[0]
        for key in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
            if isinstance(key, ast.Constant) and None not in given:
                wordings = entry(key.value)
                if not wordings or placeholders(wordings["en"]) - given:
                    unfilled.append((name, key.value))
    assert unfilled == []
