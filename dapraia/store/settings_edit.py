"""The few changes that commands make to settings.toml. Comments and layout stay as the person left them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from dapraia.store.documents import VERSION
from dapraia.store.files import OWNER_ONLY, locked, read_text, write_atomic
from dapraia.store.names import name_key
from dapraia.store.settings import LARGEST_BYTES, load_settings, parse_settings, settings_path


@contextmanager
def _editing() -> Iterator[Any]:
    import tomlkit

    path = settings_path()
    with locked():
        text = read_text(path, LARGEST_BYTES) if path.exists() else f"version = {VERSION}\n"
        parse_settings(path, text)
        document = tomlkit.parse(text if text.endswith("\n") else text + "\n")
        yield document
        edited = tomlkit.dumps(document)
        parse_settings(path, edited)
        write_atomic(path, edited, private=True)


def add_notify_urls(urls: Sequence[str]) -> None:
    known = load_settings().notify
    if new := [url for url in dict.fromkeys(urls) if url not in known]:
        with _editing() as document:
            if isinstance(document.get("notify"), list):
                document["notify"].extend(new)
            else:
                document["notify"] = [*known, *new]


def move_plan_settings(old_name: str, new_name: str) -> None:
    """For a plan that is renamed. What is already set under the new name stays."""
    names = {name_key(name): name for name in load_settings().plans}
    if name_key(old_name) in names and name_key(new_name) not in names:
        with _editing() as document:
            section = document["plans"][names[name_key(old_name)]]
            del document["plans"][names[name_key(old_name)]]
            document.setdefault("plans", {})[new_name] = section


def keep_private() -> None:
    """An editor makes files that every user can read, and this one holds tokens."""
    with suppress(OSError):
        if settings_path().stat().st_mode & 0o077:
            settings_path().chmod(OWNER_ONLY)
