"""The entry's subentries: added activities and sure signs."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from homeassistant.config_entries import ConfigSubentry
from homeassistant.core import HomeAssistant

from ..const import ACTIVITY, CONF_ACTIVITY, CONF_ENTITY, CONF_STATE
from .ids import EntityId, Reference, entity_id_of
from .translator import Translate


def activity_subentry(name: str) -> ConfigSubentry:
    return ConfigSubentry(
        data=MappingProxyType({CONF_ACTIVITY: name}), subentry_type=ACTIVITY, title=name, unique_id=None
    )


def sign_title(hass: HomeAssistant, data: Mapping[str, Any], translate: Translate) -> str:
    """The title of the sure sign's subentry with this data."""
    entity = entity_name(hass, data[CONF_ENTITY])
    return translate("sign_title", activity=data[CONF_ACTIVITY], entity=entity, state=data[CONF_STATE])


def entity_name(hass: HomeAssistant, reference: Reference | EntityId) -> str:
    """The entity's name, or its id if it has no state."""
    entity_id = entity_id_of(hass, reference) or reference
    return state.name if (state := hass.states.get(entity_id)) else entity_id
