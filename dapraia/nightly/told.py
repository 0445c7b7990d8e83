"""What was delivered to each destination. It holds a hash of each URL, and never the URL."""

from datetime import date, timedelta
from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ConfigDict

from dapraia.store.documents import read_document, write_document
from dapraia.store.files import locked
from dapraia.store.home import state_dir
from dapraia.store.names import name_key
from dapraia.verdict.report import Verdict

LOCK = "notify"
KEPT_FOR = timedelta(days=7)


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class ToldWindow(_Record):
    spot: str
    start: AwareDatetime
    end: AwareDatetime


class Told(_Record):
    """The last word that one destination got on one plan and day, or on one problem."""

    to: str
    plan: str  # the key of its name
    about: str = ""  # sets apart a problem, or a check with other spots or another file
    day: date
    verdict: Verdict
    windows: list[ToldWindow] = []  # those of the last go, best first, until it is cancelled
    is_offshore: bool = False  # that go came with the warning of an offshore wind
    as_of: AwareDatetime  # the check's clock, which `--now` may set
    sent_at: AwareDatetime  # the machine's


class _ToldFile(_Record):
    told: list[Told] = []


def told_path() -> Path:
    return state_dir() / "told.json"


def load_told() -> list[Told]:
    return read_document(told_path(), _ToldFile).told if told_path().exists() else []


def save_told(told: list[Told]) -> None:
    write_document(told_path(), _ToldFile(told=told), private=True)


def move_told(old_name: str, new_name: str) -> None:
    """For a plan that is renamed, whose go must not be sent again and must still be cancelled."""
    old, new = name_key(old_name), name_key(new_name)
    with locked(LOCK):
        told = load_told()
        if old != new and any(entry.plan == old for entry in told):
            kept = (entry for entry in told if entry.plan != new)
            save_told([entry.model_copy(update={"plan": new}) if entry.plan == old else entry for entry in kept])
