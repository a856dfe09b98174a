"""Asks which of the newly paired sensors to use."""

from typing import Any

import probatio
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector

from .const import CONF_INPUTS, DOMAIN
from .discovery import Survey
from .engine.inputs import Input
from .flows.choosing import async_keep_inputs
from .flows.summary import role_name
from .newcomers import newcomers
from .settings import starter_inputs


async def async_create_fix_flow(hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None) -> RepairsFlow:
    return NewSensorsFlow()


class NewSensorsFlow(RepairsFlow):
    _offered: list[Input]

    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        survey = await Survey.async_take(self.hass)
        self._offered = [
            one for entry in self.hass.config_entries.async_entries(DOMAIN) for one in newcomers(entry, survey)
        ]
        return await self.async_step_choose()

    async def async_step_choose(self, user_input: dict[str, list[str]] | None = None) -> RepairsFlowResult:
        entry, cause = next(iter(self.hass.config_entries.async_entries(DOMAIN)), None), ""
        if not (entry and self._offered):
            return self.async_create_entry(data={})
        if user_input is not None:
            taken = {one.entity_id: one for one in self._offered if one.entity_id in user_input[CONF_INPUTS]}
            inputs = [*(taken | starter_inputs(entry)).values()]
            if not (cause := await async_keep_inputs(self.hass, entry, inputs, self._offered)):
                return self.async_create_entry(data={})
        options = [
            selector.SelectOptionDict(value=one.entity_id, label=f"{one.name} ({role_name(one.role)})")
            for one in self._offered
        ]
        choice = selector.SelectSelectorConfig(options=options, multiple=True, mode=selector.SelectSelectorMode.LIST)
        field = probatio.Optional(CONF_INPUTS, default=[one.entity_id for one in self._offered])
        return self.async_show_form(
            step_id="choose",
            data_schema=probatio.Schema({field: selector.SelectSelector(choice)}),
            errors={"base": "unusable_inputs"} if cause else None,
            description_placeholders={"cause": cause},
        )
