"""The repairs that ask something: which new sensors to use, and what takes the place of inputs that are gone."""

from typing import Any

import probatio
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector

from .const import CONF_INPUTS, DOMAIN
from .discovery import Survey, entity_id_of, reference_to
from .engine.inputs import Input
from .flows.choosing import async_keep_inputs, entity_selector
from .flows.forms import form
from .flows.replacing import async_replace, gone
from .flows.summary import role_name
from .lookout import NEW_SENSORS, newcomers
from .settings import inputs_of


async def async_create_fix_flow(hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None) -> RepairsFlow:
    (entry,) = hass.config_entries.async_entries(DOMAIN)  # its repairs go when it goes
    offered = newcomers(entry, (await Survey.async_take(hass)).suggested)
    return NewSensorsFlow(entry, offered) if issue_id == NEW_SENSORS else GoneInputsFlow(entry, offered)


class _InputsFlow(RepairsFlow):
    """`offered` are the sensors that are new."""

    def __init__(self, entry: ConfigEntry, offered: list[Input]) -> None:
        self._entry = entry
        self._offered = offered


class NewSensorsFlow(_InputsFlow):
    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        return await self.async_step_choose() if self._offered else self.async_create_entry(data={})

    async def async_step_choose(self, user_input: dict[str, list[str]] | None = None) -> RepairsFlowResult:
        cause = ""
        if user_input is not None:
            taken = {one.entity_id: one for one in self._offered if one.entity_id in user_input[CONF_INPUTS]}
            inputs = [*(taken | inputs_of(self._entry)).values()]
            if not (cause := await async_keep_inputs(self.hass, self._entry, inputs, self._offered)):
                return self.async_create_entry(data={})
        options = [
            selector.SelectOptionDict(value=one.entity_id, label=f"{one.name} ({role_name(one.role)})")
            for one in self._offered
        ]
        choice = selector.SelectSelectorConfig(options=options, multiple=True, mode=selector.SelectSelectorMode.LIST)
        field = probatio.Optional(CONF_INPUTS, default=[one.entity_id for one in self._offered])
        return form(self, "choose", {field: selector.SelectSelector(choice)}, cause and "unusable_inputs", cause=cause)


class GoneInputsFlow(_InputsFlow):
    _gone: dict[str, str]  # references, by the labels of their fields

    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        names = gone(self.hass, self._entry).items()
        self._gone = {f"{number}. {name}": reference for number, (reference, name) in enumerate(names, 1)}
        return await self.async_step_replace() if self._gone else self.async_create_entry(data={})

    async def async_step_replace(self, user_input: dict[str, str] | None = None) -> RepairsFlowResult:
        problem = None
        if user_input is not None:
            chosen = {self._gone[label]: reference_to(self.hass, entity_id) for label, entity_id in user_input.items()}
            successors = {reference: chosen.get(reference) for reference in self._gone.values()}
            survey = await Survey.async_take(self.hass)
            if not (problem := await async_replace(self.hass, self._entry, successors, survey)):
                return self.async_create_entry(data={})
        fields = {probatio.Optional(label): entity_selector(self.hass) for label in self._gone}
        error, cause = problem or ("", "")
        given = self._likely() if user_input is None else user_input
        return form(self, "replace", fields, error, given=given, cause=cause)

    def _likely(self) -> dict[str, str | None]:
        """A new sensor with the same role in the same area."""
        inputs, alike = inputs_of(self._entry), {(one.role, one.area): one.entity_id for one in self._offered}
        return {
            label: entity_id_of(self.hass, new)
            for label, old in self._gone.items()
            if old in inputs and (new := alike.pop((inputs[old].role, inputs[old].area), None))
        }
