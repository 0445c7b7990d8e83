"""Plans saved as a person would save them, and looked at afterwards."""

from support.cli import run
from support.openmeteo import SPOT

from dapraia.store.plans import pick_plan


def save(text, *flags):
    outcome = run("prefs", text, "--no-model", "--yes", "--spot", SPOT, *flags)
    assert outcome.status == 0, outcome.stderr


def values(name=None):
    return {rule.field: rule.value for rule in pick_plan(name).rules}
