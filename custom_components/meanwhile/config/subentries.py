"""The entry's subentries: added activities and sure signs."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from homeassistant.config_entries import ConfigSubentry
from homeassistant.core import HomeAssistant

from ..const import ACTIVITY, CONF_ACTIVITY, CONF_ENTITY, CONF_STATE
from .discovery import entity_id_of


def activity_subentry(name: str) -> ConfigSubentry:
    return ConfigSubentry(
        data=MappingProxyType({CONF_ACTIVITY: name}), subentry_type=ACTIVITY, title=name, unique_id=None
    )


def sign_title(hass: HomeAssistant, sign: Mapping[str, Any]) -> str:
    return f"{sign[CONF_ACTIVITY]}: {entity_name(hass, sign[CONF_ENTITY])} is {sign[CONF_STATE]}"


def entity_name(hass: HomeAssistant, reference: str) -> str:
    entity_id = entity_id_of(hass, reference) or reference
    return state.name if (state := hass.states.get(entity_id)) else entity_id
