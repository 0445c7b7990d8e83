import json

from support.cli import run
from support.openmeteo import SPOT, FakeOpenMeteo, hours, weather
from support.plans import values

EARLIER_PLAN = {
    "version": 1,
    "lang": "pt",
    "text": "frescobol com vento até 10 nós e maré baixa",
    "activity": "frescobol",
    "spots": [{"name": "Taíba", "lat": -3.51, "lon": -38.9}],
    "rules": [{"field": "wind_max_kmh", "value": 16, "quote": "ventou demais"}, {"field": "tide", "value": "low"}],
}


def do(*arguments, answers=None):
    outcome = run(*arguments, answers=answers)
    assert outcome.status == 0, outcome.stderr
    return outcome


def windows_tomorrow(evening):
    results = do("--now", f"2026-10-{evening:02}T20:00", "--json").json["results"]
    return {each["plan"]: [(w["start"][11:16], w["end"][11:16]) for w in each["windows"]] for each in results}


def test_a_week_with_a_plan(monkeypatch, tmp_path):
    with FakeOpenMeteo() as service:
        service.install(monkeypatch)
        # Every day: 18 knots from 13:00, 22 at 15:00, and 27 at 16:00.
        service.weather = weather(
            start="2026-10-05", days=9, wind_speed_10m=hours(10, {range(13, 15): 33.3, 15: 40.7, 16: 50})
        )

        # Monday: a sentence with a doubt in it becomes a plan.
        do("prefs", "kitesurf com vento entre 15 e 25", "--spot", SPOT, answers=["nós", "s"])
        assert windows_tomorrow(5) == {"kitesurf": [("13:00", "16:00")]}

        # Tuesday: a correction in words.
        do("edit", "agora até 28 nós", answers=["s"])
        assert windows_tomorrow(6) == {"kitesurf": [("13:00", "17:00")]}

        # Wednesday's outing is told on Thursday. The 35 knots are what was felt, and not the new limit.
        do("fui", "ontem ventou demais depois das 15h, uns 35 nós", "--now", "2026-10-08T09:00", answers=["s"])
        assert values() == {"wind_min_kmh": 27.78, "wind_max_kmh": 38.892}
        assert windows_tomorrow(8) == {"kitesurf": [("13:00", "15:00")]}
        history = do("show", "--history").stdout
        assert all(words in history for words in ("entre 15 e 25", "agora até 28 nós", "ventou demais"))

        # Friday: second thoughts.
        do("undo")
        assert windows_tomorrow(9) == {"kitesurf": [("13:00", "17:00")]}

        # Saturday: the earlier tool's plan moves in beside it, and can be corrected like any other.
        earlier = tmp_path / "plan.json"
        earlier.write_text(json.dumps(EARLIER_PLAN), encoding="utf-8")
        do("import", earlier, "--yes")
        do("edit", "tira a maré", "--name", "frescobol", "--yes")
        assert json.loads(earlier.read_text(encoding="utf-8")) == EARLIER_PLAN

        # Sunday: both are checked.
        assert windows_tomorrow(11) == {
            "kitesurf": [("13:00", "17:00")],
            "frescobol": [("06:00", "13:00"), ("17:00", "18:00")],
        }
