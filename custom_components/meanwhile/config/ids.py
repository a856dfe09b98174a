"""The ids by which an input is known.

entity id    `sensor.hob_power`: what Home Assistant calls the entity now. It changes when the entity is renamed.
reference    What the config entry and the journal call the entity: its registry id, which survives a rename,
             or its entity id if it is not registered.
model key    What a model's manifest calls the input. A trained model keeps the entity id of its training data for
             good, and the config entry maps that key to a reference. The starter is fitted to the entry's inputs
             each time it is loaded, so its keys are references.
extra key    A model key that is made up for an input or a sure sign's entity that the trained model lacks.

The engine's `Input` and `SureSign` have a `key`. It is a model key in a manifest, and a reference elsewhere.
So is an `Input`'s `person`.
"""

from typing import NewType

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..engine.inputs.input import Input
from ..engine.model.manifest import Manifest

type EntityId = str  # Home Assistant's own functions take and return plain strings
Reference = NewType("Reference", str)
ModelKey = NewType("ModelKey", str)


@callback
def reference_to(hass: HomeAssistant, entity_id: EntityId) -> Reference:
    entry = er.async_get(hass).async_get(entity_id)
    return Reference(entry.id if entry else entity_id)


@callback
def entity_id_of(hass: HomeAssistant, reference: Reference | EntityId) -> EntityId | None:
    """The present entity id, or None if the registered entity was deleted. An entity id is returned as it is."""
    return er.async_resolve_entity_id(er.async_get(hass), reference)


@callback
def own_entity_ids(hass: HomeAssistant) -> list[EntityId]:
    """Meanwhile's own entities. They cannot be inputs, because that would be a feedback loop."""
    return [entry.entity_id for entry in er.async_get(hass).entities.values() if entry.platform == DOMAIN]


def inputs_by_key(manifest: Manifest) -> dict[ModelKey, Input]:
    return {ModelKey(source.key): source for source in manifest.all_inputs}


def extra_key(reference: Reference) -> ModelKey:
    """A key that no input has. The bare reference could be the key of an input that is now another entity, or none."""
    return ModelKey(f"extra {reference}")
