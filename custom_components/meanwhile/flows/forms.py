"""Shows a flow's forms, and turns a ConfigError into the form's error."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.data_entry_flow import FlowHandler, FlowResult
from homeassistant.helpers.selector import EntitySelector, EntitySelectorConfig

from ..config.errors import ConfigError
from ..config.ids import EntityId, Reference, entity_id_of, own_entity_ids


class Form[Result: FlowResult[Any, Any]]:
    """The form of one step. The step handles an answer inside `catch_error`, and otherwise returns `show`."""

    def __init__(self, flow: FlowHandler[Any, Result, Any], step_id: str) -> None:
        self._flow = flow
        self._step_id = step_id
        self._error: ConfigError | None = None

    @contextmanager
    def catch_error(self) -> Iterator[None]:
        """Leave the block on a ConfigError, and keep the error for `show`."""
        try:
            yield
        except ConfigError as error:
            self._error = error

    def show(
        self,
        fields: Mapping[Any, Any],
        *,
        suggested: Mapping[Any, Any] | None = None,
        placeholders: Mapping[str, str] | None = None,
        last_step: bool | None = None,
    ) -> Result:
        error = self._error
        return self._flow.async_show_form(
            step_id=self._step_id,
            data_schema=self._flow.add_suggested_values_to_schema(probatio.Schema(dict(fields)), suggested),
            errors={"base": error.translation_key} if error else None,
            description_placeholders={**(placeholders or {}), **(error.placeholders if error else {})},
            last_step=last_step,
        )


def entity_selector(hass: HomeAssistant, *, multiple: bool = False) -> EntitySelector:
    """A selector of any entity but Meanwhile's own."""
    return EntitySelector(EntitySelectorConfig(exclude_entities=own_entity_ids(hass), multiple=multiple))


def entity_ids_of(hass: HomeAssistant, references: Iterable[Reference]) -> list[EntityId]:
    """The value of an entity selector that has these entities chosen. Deleted entities are left out."""
    return [entity_id for reference in references if (entity_id := entity_id_of(hass, reference))]
