"""Matches a trained model's inputs to the home's entities."""

from collections.abc import Mapping

from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ..engine.inputs.input import NO_INFORMATION, Input
from ..engine.inputs.state_encoding import StateEncoder
from ..engine.model.manifest import Manifest
from .errors import ConfigError
from .ids import EntityId, ModelKey, Reference, entity_id_of, inputs_by_key, own_entity_ids


def match_inputs(
    hass: HomeAssistant, manifest: Manifest, previous: Mapping[ModelKey, Reference]
) -> dict[ModelKey, EntityId]:
    """Find an entity for each input: the previous choice, or else the entity whose id is the model key."""
    registry, own, found = er.async_get(hass), own_entity_ids(hass), {}
    for key in inputs_by_key(manifest):
        entity_id = entity_id_of(hass, previous.get(key, key))
        if not entity_id or entity_id in own:
            continue
        if hass.states.get(entity_id) or registry.async_is_registered(entity_id):
            found[key] = entity_id
    return found


def check_inputs(hass: HomeAssistant, manifest: Manifest, chosen: Mapping[ModelKey, EntityId]) -> None:
    """Raise ConfigError unless the model can read each input from the entity that is chosen for it."""
    if not any(source.key in chosen for source in manifest.inputs):
        raise ConfigError("no_inputs")
    seen = set()
    for key, source in inputs_by_key(manifest).items():
        if (entity_id := chosen.get(key)) is None:
            continue
        if entity_id in seen:
            raise ConfigError("chosen_twice", entity_id)
        seen.add(entity_id)
        if (state := hass.states.get(entity_id)) and not _is_readable(key, source, state):
            raise ConfigError("wrong_kind", entity_id)


def _is_readable(key: ModelKey, source: Input, state: State) -> bool:
    # An entity of the domain that the model was trained on is right even if its state is odd, such as a jammed lock.
    if key.startswith(f"{state.domain}.") or state.state in NO_INFORMATION:
        return True
    return bool(StateEncoder().read(source, 0, state.state))
