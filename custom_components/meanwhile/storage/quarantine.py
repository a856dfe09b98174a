"""Moves damaged files to a folder of their own, where they are kept. Every call blocks.

`folder` is always Meanwhile's own folder.
"""

import tempfile
from datetime import date
from pathlib import Path

from homeassistant.util import dt as dt_util

from ..const import LOGGER


def quarantine_folder(folder: Path) -> Path:
    return folder / "damaged"


def quarantine(path: Path, folder: Path, cause: object) -> Path:
    """Return the file's new path. Each file gets a new subfolder, so that nothing is overwritten on a wrong clock."""
    quarantine_folder(folder).mkdir(exist_ok=True)
    subfolder = Path(tempfile.mkdtemp(prefix=f"{dt_util.now():%Y-%m-%d}_", dir=quarantine_folder(folder)))
    # The database moves last. SQLite would apply a leftover write-ahead log to the database's replacement.
    for file in (*path.parent.glob(f"{path.name}-*"), path):
        file.rename(subfolder / file.name)
    LOGGER.error("%s is damaged (%s), and was moved to %s", path, cause, subfolder)
    return subfolder / path.name


def quarantined_after(folder: Path, pattern: str, day: date) -> list[Path]:
    """The files that match the pattern and were quarantined after this day. A subfolder's name begins with its date."""
    since = day.isoformat()
    return [path for path in _quarantined(folder, pattern) if path.parent.name[: len(since)] > since]


def delete_quarantined(folder: Path, name: str) -> None:
    """Delete the quarantined files whose names begin with `name`, and the folders that are then empty."""
    for path in _quarantined(folder, f"{name}*"):
        path.unlink()
    root = quarantine_folder(folder)
    for directory in (*root.glob("*/"), root):
        if directory.exists() and not any(directory.iterdir()):
            directory.rmdir()


def _quarantined(folder: Path, pattern: str) -> list[Path]:
    return sorted(quarantine_folder(folder).glob(f"*/{pattern}"))
