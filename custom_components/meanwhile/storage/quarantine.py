"""Damaged files are moved out of the way, and kept. Each function blocks, so it belongs in the executor."""

import tempfile
from pathlib import Path

from homeassistant.util import dt as dt_util

from ..const import LOGGER

DAMAGED = "damaged"


def quarantine(path: Path, folder: Path, cause: object) -> Path:
    """Into a new folder under Meanwhile's `folder`, so that nothing is overwritten, whatever the clock says."""
    (folder / DAMAGED).mkdir(exist_ok=True)
    new = Path(tempfile.mkdtemp(prefix=f"{dt_util.now():%Y-%m-%d}_", dir=folder / DAMAGED))
    # The database itself goes last: a log that was left behind would be played into its successor.
    for part in (*path.parent.glob(f"{path.name}-*"), path):
        part.rename(new / part.name)
    LOGGER.error("%s is damaged (%s), and was moved to %s", path, cause, new)
    return new / path.name


def quarantined_files(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(f"{DAMAGED}/*/{pattern}"))


def delete_quarantined(folder: Path, name: str) -> None:
    for path in quarantined_files(folder, f"{name}*"):
        path.unlink()
    for emptied in (*folder.glob(f"{DAMAGED}/*/"), *folder.glob(DAMAGED)):
        if not any(emptied.iterdir()):
            emptied.rmdir()
