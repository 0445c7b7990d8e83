"""Whether the earlier dapraia left a plan file. Every check asks, so this loads nothing that reads one."""

import os
from pathlib import Path

from dapraia.store.home import PROGRAM, config_dir

FILE_NAME = "plan.json"


def find_earlier_file() -> Path | None:
    """It follows XDG_CONFIG_HOME on every system, and knows nothing of DAPRAIA_HOME."""
    base = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111 (Path's may raise)
    places = (config_dir() / FILE_NAME, Path(base).absolute() / PROGRAM / FILE_NAME)
    return next(filter(os.path.isfile, places), None)


def import_record_path() -> Path:
    return config_dir() / "imported.json"


def waiting_file() -> Path | None:
    """The earlier dapraia's file, where there is one and it was never brought in."""
    return None if import_record_path().exists() else find_earlier_file()
