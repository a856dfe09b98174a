"""What the household said happened.

Home Assistant's `Store` only logs a failed write, so this writes its own file: an acknowledged label is on disk.
"""

import asyncio
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.json import save_json
from homeassistant.util.json import json_loads_object
from mashumaro import DataClassDictMixin

from .const import DOMAIN
from .storage import folder

VERSION = 1


@dataclass(frozen=True)
class Label(DataClassDictMixin):
    """If `happened` is false, somebody said at `start` that the activity was not going on."""

    activity: str
    start: datetime
    end: datetime
    happened: bool = True


@dataclass(frozen=True)
class LabelFile(DataClassDictMixin):
    version: int = VERSION
    labels: list[Label] = field(default_factory=list)


class LabelStore:
    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._path = folder(hass) / "labels.json"
        self._lock = asyncio.Lock()

    async def async_add(self, label: Label) -> None:
        """The latest word holds: a label of the same activity that is still running ends where this one starts."""
        async with self._lock:
            try:
                await self._hass.async_add_executor_job(_add, self._path, label)
            except (OSError, ValueError, LookupError, HomeAssistantError) as error:
                raise HomeAssistantError(
                    translation_domain=DOMAIN,
                    translation_key="label_not_saved",
                    translation_placeholders={"file": str(self._path), "cause": str(error)},
                ) from error


def _add(path: Path, new: Label) -> None:
    labels = [
        replace(old, end=new.start) if old.activity == new.activity and old.start <= new.start < old.end else old
        for old in _read(path)
    ]
    path.parent.mkdir(exist_ok=True)
    save_json(str(path), LabelFile(labels=[*labels, new]).to_dict(), private=True, atomic_writes=True)


def _read(path: Path) -> list[Label]:
    if not path.exists():
        return []
    stored = json_loads_object(path.read_bytes())
    if stored["version"] != VERSION:
        raise ValueError("it was written by a newer release of Meanwhile")
    return LabelFile.from_dict(stored).labels
