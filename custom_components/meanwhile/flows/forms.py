"""The one way in which the dialogs show a form."""

from collections.abc import Mapping
from typing import Any

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.data_entry_flow import FlowHandler, FlowResult
from homeassistant.helpers.selector import EntitySelector, EntitySelectorConfig

from ..config.discovery import own_entity_ids


def form[Result: FlowResult[Any, Any]](
    flow: FlowHandler[Any, Result, Any],
    step: str,
    fields: Mapping[Any, Any],
    error: str = "",
    *,
    given: Mapping[str, Any] | None = None,
    words: Mapping[str, str] | None = None,
    cause: str = "",
    last: bool | None = None,
) -> Result:
    """`given` fills the fields in. `words` and `cause` are the placeholders of its texts and of the `error`."""
    return flow.async_show_form(
        step_id=step,
        data_schema=flow.add_suggested_values_to_schema(probatio.Schema(dict(fields)), given),
        errors={"base": error} if error else None,
        description_placeholders={"cause": cause, **(words or {})},
        last_step=last,
    )


def entity_selector(hass: HomeAssistant, *, multiple: bool = False) -> EntitySelector:
    """Meanwhile's own entities would feed on themselves."""
    return EntitySelector(EntitySelectorConfig(exclude_entities=own_entity_ids(hass), multiple=multiple))
