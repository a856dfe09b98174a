"""The snapshot from which live recognition continues after a restart."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store
from mashumaro import DataClassDictMixin, field_options
from mashumaro.config import BaseConfig

from ..const import DOMAIN, LOGGER
from ..engine.core.migrations import migrated
from ..engine.decoding.decoder_state import DecoderState
from . import migrations
from .paths import storage_folder
from .quarantine import quarantine

SNAPSHOT_KEY = f"{DOMAIN}.bookmark"
_SAVE_DELAY_S = 10


@dataclass(frozen=True)
class Snapshot(DataClassDictMixin):
    """Recognition as of `time`. The aliases are the stored keys.

    `recognizer` is a RecognizerState, which is read only if the model's fingerprint is still the same. It is large, so
    it is saved only on an orderly stop. Without it, the recognizer warms up from the journal.
    """

    time: float
    decoder: DecoderState = field(metadata=field_options(alias="standing"))
    fingerprint: str
    recognizer: dict[str, Any] | None = field(default=None, metadata=field_options(alias="memory"))

    class Config(BaseConfig):
        serialize_by_alias = True


class _MigratingStore(Store[dict[str, Any]]):
    async def _async_migrate_func(
        self, old_major_version: int, old_minor_version: int, old_data: Any
    ) -> dict[str, Any]:
        return migrated(dict(old_data), old_major_version, migrations.SNAPSHOT)


class SnapshotStore:
    def __init__(self, hass: HomeAssistant) -> None:
        self._hass, version = hass, 1 + len(migrations.SNAPSHOT)
        self._store = _MigratingStore(hass, version, SNAPSHOT_KEY, private=True, serialize_in_event_loop=False)
        self.latest: Snapshot | None = None

    async def async_load(self) -> Snapshot | None:
        try:
            if stored := await self._store.async_load():
                self.latest = Snapshot.from_dict(stored)
        except Exception as error:  # damage can surface as any error, and the journal makes up for the loss
            await self._hass.async_add_executor_job(self._quarantine, error)
        return self.latest

    def save_soon(self, snapshot: Snapshot) -> None:
        self.latest = snapshot
        self._store.async_delay_save(snapshot.to_dict, _SAVE_DELAY_S)

    async def async_save(self) -> None:
        if self.latest:
            await self._store.async_save(self.latest.to_dict())

    async def async_remove(self) -> None:
        await self._store.async_remove()

    def discard_recognizer_state(self) -> bool:
        """Return whether the latest snapshot had one."""
        if not (self.latest and self.latest.recognizer):
            return False
        self.latest = replace(self.latest, recognizer=None)
        return True

    def _quarantine(self, cause: Exception) -> None:
        try:
            storage_folder(self._hass).mkdir(exist_ok=True)
            quarantine(Path(self._store.path), storage_folder(self._hass), repr(cause))
        except OSError as error:
            LOGGER.error("%s cannot be read (%r), nor moved: %s", self._store.path, cause, error)
