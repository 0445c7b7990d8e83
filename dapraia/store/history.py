"""Every change to a plan or a spot, a numbered file each. A change is written down first, and never rewritten."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from dapraia.errors import InputError
from dapraia.plan import Plan, Spot
from dapraia.store.documents import read_document, write_document
from dapraia.store.files import locked, writing
from dapraia.store.folder import PLANS, SPOTS
from dapraia.store.home import state_dir
from dapraia.store.names import name_key


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class SpotChange(_Record):
    before: Spot | None = None
    after: Spot | None = None


class EarlierRuleChange(BaseModel):
    model_config = ConfigDict(defer_build=True, populate_by_name=True, serialize_by_alias=True)

    field: str
    old: Any = Field(default=None, alias="from")
    new: Any = Field(default=None, alias="to")
    quote: str | None = None


class EarlierChange(BaseModel):
    """An entry of the earlier dapraia's history, kept as it was."""

    model_config = ConfigDict(extra="allow", defer_build=True)

    when: str | None = None
    said: str | None = None
    changes: list[EarlierRuleChange] = []


class Change(_Record):
    """`before` is None for a new plan, `after` for a removed one, and both where only spots changed."""

    number: int = 0
    when: datetime = Field(default_factory=lambda: datetime.now().astimezone().replace(microsecond=0))
    kind: str
    said: str | None = None
    reverts: int | None = None
    before: Plan | None = None
    after: Plan | None = None
    spots: list[SpotChange] = []
    earlier: list[EarlierChange] = []


def _folder() -> Path:
    return state_dir() / "history"


def _pending() -> Path:
    return _folder() / "pending.json"


def _numbered() -> list[tuple[int, Path]]:
    return sorted((int(path.stem), path) for path in _folder().glob("*.json") if path.stem.isdecimal())


def load_history() -> tuple[list[Change], dict[int, InputError]]:
    """The changes, oldest first, and by its number what is wrong with each that cannot be read."""
    changes, errors = [], {}
    for number, path in _numbered():
        try:
            changes.append(read_document(path, Change).model_copy(update={"number": number}))
        except InputError as error:
            errors[number] = error
    return changes, errors


def last_left(name: str) -> tuple[bool, Plan | None]:
    """Whether the history knows of a plan of that name, and how its last change left it."""
    for _, path in reversed(_numbered()):
        try:
            change = read_document(path, Change)
        except InputError:
            break
        if is_named(change.after, name):
            return True, change.after
        if is_named(change.before, name):
            return True, None
    return False, None


def is_named(plan: Plan | None, name: str) -> bool:
    return plan is not None and name_key(plan.name) == name_key(name)


def by_plan(changes: list[Change]) -> dict[str, list[Change]]:
    """Each plan's changes, through its renamings, by the key of its latest name."""
    lines: dict[str, list[Change]] = {}
    for change in changes:
        if plan := change.after or change.before:
            key = name_key(plan.name)
            if change.before and name_key(change.before.name) != key:
                lines[key] = lines.pop(name_key(change.before.name), [])
            lines.setdefault(key, []).append(change)
    return lines


def apply(change: Change) -> Change:
    """Make the change and record it. Call it under `locked()`, with a `before` that was read there."""
    with locked():
        settle()
        if change.before:
            note_hand_edit(change.before)
        change = change.model_copy(update={"number": _next_number()})
        write_document(_pending(), change)
        try:
            for spot in change.spots:
                SPOTS.replace(spot.before, spot.after)
            if change.before != change.after:
                PLANS.replace(change.before, change.after)
        finally:
            settle()
    return change


def note_hand_edit(plan: Plan) -> None:
    """A plan that differs from how the history left it was edited by hand, which is a change like any other."""
    is_known, left = last_left(plan.name)
    if is_known and left != plan:
        change = Change(number=_next_number(), kind="manual", before=left, after=plan)
        write_document(_path_of(change.number), change)


def settle() -> None:
    """A change that was cut short joins the history if any of it reached the disk, and is forgotten otherwise."""
    if not _pending().exists():
        return
    with writing(_pending()):
        with suppress(InputError):
            if any(_parts_done(read_document(_pending(), Change))):
                _pending().replace(_path_of(_next_number()))
        _pending().unlink(missing_ok=True)


def _parts_done(change: Change) -> Iterator[bool]:
    for spot in change.spots:
        if named_spot := spot.after or spot.before:
            yield SPOTS.find(named_spot.name) == spot.after
    if change.before != change.after and (plan := change.after or change.before):
        yield PLANS.find(plan.name) == change.after


def _next_number() -> int:
    return max((number for number, _ in _numbered()), default=0) + 1


def _path_of(number: int) -> Path:
    return _folder() / f"{number:06}.json"
