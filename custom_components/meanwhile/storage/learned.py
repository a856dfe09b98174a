"""What the device has learned, on disk. It can be made anew from journal and labels. Every call blocks."""

import gzip
import json
from dataclasses import dataclass

from homeassistant.core import HomeAssistant
from homeassistant.util.file import write_utf8_file_atomic
from mashumaro import DataClassDictMixin

from ..const import LOGGER
from ..engine.learning.adaptation import Adaptation
from ..engine.model.model_file import FORMAT
from .paths import learned_path


@dataclass(frozen=True)
class Learned(DataClassDictMixin):
    """An adaptation, and what it was made from."""

    adaptation: Adaptation
    key: str  # a hash of all that went into it
    layout: tuple[str, ...]  # see `ResolvedEntry.layout`
    labelled_days: tuple[int, ...]  # the UTC days whose labels it was fitted to
    time: float


def read_learned(hass: HomeAssistant) -> Learned | None:
    """Adapters mean what they mean in a model file, so they share its format. Those of another format are not read."""
    try:
        stored = json.loads(gzip.decompress(learned_path(hass).read_bytes()))
        return Learned.from_dict(stored) if stored["format"] == FORMAT else None
    except FileNotFoundError:
        return None
    except Exception as error:  # gzip's checksum catches damage, which can surface as any error
        LOGGER.warning("%s cannot be read (%s), so the labels are learned anew", learned_path(hass), error)
        return None


def write_learned(hass: HomeAssistant, learned: Learned) -> None:
    content = gzip.compress(json.dumps({"format": FORMAT, **learned.to_dict()}).encode(), compresslevel=1)
    write_utf8_file_atomic(str(learned_path(hass)), content, private=True, mode="wb")


def delete_learned(hass: HomeAssistant) -> None:
    learned_path(hass).unlink(missing_ok=True)
