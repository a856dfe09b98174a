"""The model files on disk. Every call blocks.

A file's name is a hash of its content. So a new model never overwrites a model in use, and any damage is detected.
"""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from homeassistant.core import HomeAssistant
from homeassistant.util.file import write_utf8_file_atomic

from ..engine.core.errors import ModelError
from ..engine.model.model_file import Model, parse_model
from ..engine.model.starter import STARTER
from .paths import models_folder, storage_folder
from .quarantine import quarantine

_MAX_UNUSED_MODELS = 3
_ENTRY_SAVE_DELAY_S = 60

# Cached, because parsing includes a slow trial run, and one change of settings loads the same model several times.
parse_cached = lru_cache(maxsize=1)(parse_model)


def read_starter() -> Model:
    return parse_cached(STARTER.read_bytes())


@cache
def starter_name() -> str:
    """The starter's hashed name, which changes when a release brings a new starter."""
    return file_name_for(STARTER.read_bytes())


def read_saved(hass: HomeAssistant, name: str) -> Model:
    """Read a saved model. A damaged file is quarantined. An intact but unusable file, such as a newer one, stays."""
    path = models_folder(hass) / name
    try:
        content = path.read_bytes()
    except FileNotFoundError as error:
        raise ModelError("its file is gone, or was set aside as damaged") from error
    except OSError as error:
        raise ModelError(f"its file cannot be read ({error.strerror})") from error
    if file_name_for(content) != name:
        with suppress(OSError):
            quarantine(path, storage_folder(hass), "it is not what was saved")
        raise ModelError("its file is damaged")
    return parse_cached(content)


def save(hass: HomeAssistant, model: Model, needed: Collection[str]) -> str:
    """Save the model and return its file name. Of the other files that are not `needed`, only the newest few stay."""
    path = models_folder(hass) / file_name_for(model.content)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        with suppress(ModelError):
            read_saved(hass, path.name)  # quarantines a damaged file, which would otherwise be overwritten
    write_utf8_file_atomic(str(path), model.content, private=True, mode="wb")
    _prune(hass, path, needed)
    return path.name


def latest_name(hass: HomeAssistant) -> str | None:
    """The name of the file that was last saved or touched."""
    return next((path.name for path in _newest_first(hass)), None)


def mark_latest(hass: HomeAssistant, name: str) -> None:
    if (path := models_folder(hass) / name).exists():
        path.touch()


def file_name_for(content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:16]}.meanwhile"


def _prune(hass: HomeAssistant, new: Path, needed: Collection[str]) -> None:
    others = [path for path in _newest_first(hass) if path != new]
    # Home Assistant delays saving an entry while it keeps changing, so the entry on disk may still name any file.
    if others and abs(new.stat().st_mtime - others[0].stat().st_mtime) < _ENTRY_SAVE_DELAY_S:
        return
    unneeded = [path for path in others if path.name not in needed]
    for path in (*unneeded[_MAX_UNUSED_MODELS:], *new.parent.glob("tmp*")):  # tmp*: interrupted writes
        path.unlink(missing_ok=True)


def _newest_first(hass: HomeAssistant) -> list[Path]:
    """Only files with a hashed name count, so that a user's own files are left alone."""
    return sorted(models_folder(hass).glob(f"{'[0-9a-f]' * 16}.meanwhile"), key=lambda path: -path.stat().st_mtime)
