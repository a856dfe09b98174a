"""The cache of replayed days. It lies in Home Assistant's cache folder, which backups leave out. Every call blocks."""

import shutil
from collections.abc import Collection
from contextlib import suppress

from homeassistant.core import HomeAssistant

from ..engine.core.limits import MIB
from ..engine.features.settings import FeatureSettings
from ..engine.learning.replayed_days import ReplayedDay
from .paths import cache_folder

MAX_BYTES = 200 * MIB


class DayCache:
    """A day's name must change with anything that changes the day. A day that cannot be kept is replayed again."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._folder = cache_folder(hass)

    def read(self, name: str, settings: FeatureSettings) -> ReplayedDay | None:
        try:
            return ReplayedDay.from_bytes((self._folder / name).read_bytes(), settings)
        except Exception:  # it is missing, or damaged in any way
            return None

    def write(self, name: str, day: ReplayedDay) -> None:
        """Nothing is synced to disk: a file that a power cut leaves incomplete fails its checksum."""
        content, path = day.to_bytes(), self._folder / name
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if len(content) <= self._room():
                path.touch(mode=0o600)
                path.write_bytes(content)

    def keep_only(self, names: Collection[str]) -> None:
        for path in self._folder.glob("*"):
            if path.name not in names:
                path.unlink()

    def delete(self) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._folder)

    def _room(self) -> int:
        """The cache must not take the last of the disk from the journal and the labels."""
        used = sum(path.stat().st_size for path in self._folder.iterdir())
        return min(MAX_BYTES - used, shutil.disk_usage(self._folder).free - MAX_BYTES)
