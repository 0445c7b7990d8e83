import re
from pathlib import Path

import pytest

from dapraia.store.plans import find_plan
from dapraia.store.settings import Settings, load_settings
from dapraia.store.spot_text import parse_spot
from dapraia.store.spots import spots_of

PAGE = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")


def test_the_sample_files_load(home):
    blocks = re.findall(r"```(?:json|toml)\n(.*?)```", PAGE, re.DOTALL)
    for name, text in zip(("plans/kitesurf.json", "spots/cumbuco.json", "settings.toml"), blocks, strict=True):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")
    plan = find_plan("kitesurf")
    assert plan.text[slice(*plan.rules[0].span)] == plan.rules[0].quote
    assert spots_of(plan)[0].facing == 22.5
    assert load_settings().plans["kitesurf"].notify == ["ntfys://ntfy.sh/the-kite-group"]


def test_every_way_to_write_the_spot_gives_the_same_place():
    spots = [parse_spot(text) for text in re.findall(r"`(Cumbuco:[^`]+)`", PAGE)]
    assert len(spots) > 5
    assert all((spot.lat, spot.lon) == pytest.approx((-3.6263, -38.7296), abs=0.0002) for spot in spots)


def test_every_setting_is_in_the_table():
    assert [key for key in Settings.model_fields if not re.search(rf"^\|[^|]*`\[?{key}\b", PAGE, re.MULTILINE)] == []
