"""From a config entry to the model that runs."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConfigEntryError

from .const import (
    CONF_ACTIVITY,
    CONF_DECLINED,
    CONF_ENTITY,
    CONF_ERASED,
    CONF_INPUTS,
    CONF_LONGEST,
    CONF_MAX_PAUSES,
    CONF_MODEL,
    CONF_REFERENCES,
    CONF_STATE,
    DOMAIN,
    SURE_SIGN,
)
from .engine.activities import id_for
from .engine.errors import MeanwhileError
from .engine.inputs import Input
from .engine.manifest import Wishes
from .engine.model_file import Model, read_model
from .engine.starter import STARTER, for_home
from .engine.sure_signs import SureSign
from .storage import model_path


class Setup(NamedTuple):
    """`references` are in the order of the manifest's entity ids, and `fingerprint` differs if they or the model do.

    The journal keeps the references in `journalled`, from the time `since` on. `signs` name entities by reference.
    """

    model: Model
    references: list[str | None]
    fingerprint: str = ""
    journalled: Sequence[str] = ()
    signs: Sequence[SureSign] = ()
    since: float = 0


def uses_starter(entry: ConfigEntry) -> bool:
    return CONF_MODEL not in entry.data


def starter_inputs(entry: ConfigEntry) -> dict[str, Input]:
    return {fields["entity_id"]: Input.from_dict(fields) for fields in entry.data.get(CONF_INPUTS, ())}


def starter_data(inputs: Sequence[Input], offered: Sequence[Input], declined: Sequence[str] = ()) -> dict[str, Any]:
    """An entry's data on its inputs. What was offered and not taken is not offered again."""
    turned_down = {*declined, *(one.entity_id for one in offered)} - {one.entity_id for one in inputs}
    return {CONF_INPUTS: [source.to_dict() for source in inputs], CONF_DECLINED: sorted(turned_down)}


def wishes_of(entry: ConfigEntry) -> Wishes:
    keys = {reference: key for key, reference in entry.data.get(CONF_REFERENCES, {}).items()}
    names, signs = dict[str, str](), []
    for subentry in entry.subentries.values():
        data, activity = subentry.data, id_for(subentry.data[CONF_ACTIVITY])
        names.setdefault(activity, data[CONF_ACTIVITY])
        if subentry.subentry_type == SURE_SIGN:
            key = keys.get(data[CONF_ENTITY], data[CONF_ENTITY])
            signs.append(SureSign(key, data[CONF_STATE], activity, data[CONF_LONGEST]))
    return Wishes(names, signs, entry.options.get(CONF_MAX_PAUSES, {}))


async def async_load_setup(hass: HomeAssistant, entry: ConfigEntry) -> Setup:
    path = STARTER if uses_starter(entry) else model_path(hass, entry.data[CONF_MODEL])
    inputs, references = [*starter_inputs(entry).values()], entry.data.get(CONF_REFERENCES, {})
    try:
        setup = await hass.async_add_executor_job(_load, path, inputs, references, wishes_of(entry))
    except FileNotFoundError as error:
        raise ConfigEntryError(translation_domain=DOMAIN, translation_key="no_model") from error
    except (MeanwhileError, OSError) as error:
        raise ConfigEntryError(
            translation_domain=DOMAIN,
            translation_key="unusable_model",
            translation_placeholders={"file": str(path), "cause": str(error)},
        ) from error
    journalled = dict.fromkeys([*starter_inputs(entry), *filter(None, setup.references)])
    signs = [
        replace(sign, entity_id=references.get(sign.entity_id, sign.entity_id)) for sign in setup.model.manifest.signs
    ]
    return setup._replace(journalled=[*journalled], signs=signs, since=entry.data.get(CONF_ERASED, 0))


def _load(path: Path, inputs: Sequence[Input], chosen: Mapping[str, str], wishes: Wishes) -> Setup:
    stored = read_model(path)
    model = for_home(stored, inputs, wishes) if path == STARTER else stored.with_wishes(wishes)
    unchosen = set() if path == STARTER else {source.entity_id for source in stored.manifest.inputs} - chosen.keys()
    references = [None if key in unchosen else chosen.get(key, key) for key in model.manifest.entity_ids]
    described = json.dumps([model.manifest.to_dict(), references]).encode()
    return Setup(model, references, hashlib.sha256(path.read_bytes() + described).hexdigest())
