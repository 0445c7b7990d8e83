"""Plans put straight into the store, with no sentence to read."""

from dapraia.plan import Plan, Spot
from dapraia.reading import Rule
from dapraia.store.plans import save_plan

CUMBUCO = Spot(name="Cumbuco", lat=-3.6263, lon=-38.7296)


def store(name="kite", *, spot=CUMBUCO, lang="en", kind="prefs", said=None, **values):
    rules = [Rule(field=field, value=value) for field, value in (values or {"wind_min_kmh": 28}).items()]
    plan = Plan(name=name, lang=lang, activity=name, spots=[spot.name], rules=rules)
    return save_plan(plan, kind=kind, said=said, spots=[spot])


def edit_file(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def contents(folder):
    """Every file's bytes, to show that a command changed nothing. Locks hold no data."""
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}
