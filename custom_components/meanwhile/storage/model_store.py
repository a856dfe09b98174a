"""The models' files. Each function blocks, so it belongs in the executor.

A file is named after its content, so a model in use is never overwritten by another, and any damage shows.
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
from .paths import folder, models_folder
from .quarantine import quarantine

SPARE_MODELS = 3
_ENTRY_SAVED_S = 60

# Parsing tries the model out, which is slow, and one change of settings asks for the same model several times.
parsed = lru_cache(maxsize=1)(parse_model)


def read_starter() -> Model:
    return parsed(STARTER.read_bytes())


@cache
def starter_name() -> str:
    """It differs from one release's starter to the next."""
    return name_of(STARTER.read_bytes())


def read_kept(hass: HomeAssistant, name: str) -> Model:
    """A damaged one is set aside. One that is whole but cannot be used, such as a newer one, stays."""
    path = models_folder(hass) / name
    try:
        content = path.read_bytes()
    except FileNotFoundError as error:
        raise ModelError("its file is gone, or was set aside as damaged") from error
    except OSError as error:
        raise ModelError(f"its file cannot be read ({error.strerror})") from error
    if name_of(content) != name:
        with suppress(OSError):
            quarantine(path, folder(hass), "it is not what was saved")
        raise ModelError("its file is damaged")
    return parsed(content)


def keep(hass: HomeAssistant, model: Model, needed: Collection[str]) -> str:
    """Gives its name. Of the others that are not `needed`, only the latest few stay."""
    path = models_folder(hass) / name_of(model.content)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        with suppress(ModelError):
            read_kept(hass, path.name)  # so that a damaged one is not overwritten
    write_utf8_file_atomic(str(path), model.content, private=True, mode="wb")
    _prune(hass, path, needed)
    return path.name


def latest(hass: HomeAssistant) -> str | None:
    return next((path.name for path in _latest_first(hass)), None)


def make_latest(hass: HomeAssistant, name: str) -> None:
    if (path := models_folder(hass) / name).exists():
        path.touch()


def name_of(content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:16]}.meanwhile"


def _prune(hass: HomeAssistant, new: Path, needed: Collection[str]) -> None:
    others = [path for path in _latest_first(hass) if path != new]
    # Home Assistant saves an entry only once changes to it have paused, so on disk it may still name any of them.
    if others and abs(new.stat().st_mtime - others[0].stat().st_mtime) < _ENTRY_SAVED_S:
        return
    unneeded = [path for path in others if path.name not in needed]
    for path in (*unneeded[SPARE_MODELS:], *new.parent.glob("tmp*")):  # the latter are writes that were cut off
        path.unlink(missing_ok=True)


def _latest_first(hass: HomeAssistant) -> list[Path]:
    """Without files that somebody else put there."""
    return sorted(models_folder(hass).glob(f"{'[0-9a-f]' * 16}.meanwhile"), key=lambda path: -path.stat().st_mtime)
