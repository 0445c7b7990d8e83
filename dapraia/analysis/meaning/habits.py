"""What people usually want. It orders guesses and shields a usual reading from far doubts, but makes no rule."""

from dapraia.analysis.lexicon import data
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.parts import Claim
from dapraia.analysis.nodes import Choice, Vague


def usually_wanted(claim: Claim, context: Context) -> bool | None:
    """For a thing described in words: True, False, or None where people differ."""
    item = claim.item
    if isinstance(item, Vague):
        name = f"{item.subject}_{item.level}"
    elif isinstance(item, Choice) and len(item.values) == 1:
        name = f"{item.subject}_{item.values[0]}"
    else:
        return None
    habits = data("vague")["habits"]
    for sport in (context.sport, "any"):
        for verdict, wanted in (("liked", True), ("disliked", False), ("unsure", None)):
            if name in habits.get(sport, {}).get(verdict, ()):
                return wanted
    return None
