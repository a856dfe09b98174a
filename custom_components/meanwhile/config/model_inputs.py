"""Which entities a trained model's inputs are."""

from collections.abc import Mapping

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..engine.inputs.input import NO_INFORMATION
from ..engine.inputs.state_encoding import StateEncoder
from ..engine.model.manifest import Manifest
from .discovery import entity_id_of, own_entity_ids
from .errors import ConfigError


def found_inputs(hass: HomeAssistant, manifest: Manifest, before: Mapping[str, str]) -> dict[str, str]:
    """For each input, the entity chosen before, or else the one with the id that the model was trained on.

    Never one of Meanwhile's own, which would feed on itself.
    """
    registry, own, found = er.async_get(hass), own_entity_ids(hass), {}
    for source in manifest.inputs:
        entity_id = entity_id_of(hass, before.get(source.entity_id, source.entity_id))
        if (
            entity_id
            and entity_id not in own
            and (hass.states.get(entity_id) or registry.async_is_registered(entity_id))
        ):
            found[source.entity_id] = entity_id
    return found


def check_inputs(hass: HomeAssistant, manifest: Manifest, chosen: Mapping[str, str]) -> None:
    """Raise ConfigError unless the model can read each input from the entity that is chosen for it."""
    if problem := problem_with(hass, manifest, chosen):
        raise ConfigError(*problem)


def problem_with(hass: HomeAssistant, manifest: Manifest, chosen: Mapping[str, str]) -> tuple[str, str] | None:
    """An error's key, and the entity that it is about."""
    if not chosen:
        return "no_inputs", ""
    seen = set()
    for source in manifest.inputs:
        if (entity_id := chosen.get(source.entity_id)) is None:
            continue
        if entity_id in seen:
            return "chosen_twice", entity_id
        seen.add(entity_id)
        state = hass.states.get(entity_id)
        # An entity of the input's own domain is right even if its present state is odd, such as a jammed lock.
        foreign = state and not source.entity_id.startswith(f"{state.domain}.")
        if state and foreign and state.state not in NO_INFORMATION and not StateEncoder().read(source, 0, state.state):
            return "wrong_kind", entity_id
    return None
