"""What can be changed later: inputs and roles, the longest pauses, the calendar's reach, and the blueprints."""

from collections.abc import Sequence
from itertools import groupby

import probatio
from homeassistant.config_entries import ConfigEntryState, ConfigFlowResult, OptionsFlow
from homeassistant.const import UnitOfTime
from homeassistant.data_entry_flow import section
from homeassistant.helpers import selector

from ..config.blueprints import async_install_blueprints
from ..config.discovery import EntityCatalog, entity_id_of, reference_to
from ..config.entry import inputs_of
from ..config.input_selection import async_keep_inputs, entity_ids_of
from ..const import CONF_CALENDAR_DAYS, CONF_INPUTS, CONF_MAX_PAUSES
from ..engine.core.times import DAY
from ..engine.inputs.input import Input
from ..engine.inputs.roles import ROLES
from ..runtime.corrected_timeline import recorder_days
from ..storage.timeline import KEPT_DAYS
from . import summary
from .forms import entity_selector, form

_ROLE = selector.SelectSelector(
    selector.SelectSelectorConfig(options=[*ROLES], translation_key="role", mode=selector.SelectSelectorMode.DROPDOWN)
)
_MINUTES = selector.NumberSelector(
    selector.NumberSelectorConfig(
        min=0, max=DAY // 60, mode=selector.NumberSelectorMode.BOX, unit_of_measurement=UnitOfTime.MINUTES
    )
)
_DAYS = selector.NumberSelector(
    selector.NumberSelectorConfig(
        min=1, max=KEPT_DAYS, mode=selector.NumberSelectorMode.BOX, unit_of_measurement=UnitOfTime.DAYS
    )
)


class MeanwhileOptionsFlow(OptionsFlow):
    async def async_step_init(self, user_input: None = None) -> ConfigFlowResult:
        pauses = ["pauses"] if self.config_entry.state is ConfigEntryState.LOADED else []
        return self.async_show_menu(step_id="init", menu_options=["inputs", "roles", *pauses, "calendar", "blueprints"])

    async def async_step_inputs(self, user_input: dict[str, list[str]] | None = None) -> ConfigFlowResult:
        before, cause = inputs_of(self.config_entry), ""
        if user_input is not None:
            references = [reference_to(self.hass, entity_id) for entity_id in user_input.get(CONF_INPUTS, ())]
            inputs = (await EntityCatalog.async_take(self.hass)).chosen(references, before)
            if not (cause := await self._keep(inputs)):
                return self._done()
        inputs = [*before.values()]
        fields = {probatio.Optional(CONF_INPUTS): entity_selector(self.hass, multiple=True)}
        given, words = user_input or {CONF_INPUTS: entity_ids_of(self.hass, inputs)}, summary.activities(inputs)
        return form(self, "inputs", fields, cause and "unusable_inputs", given=given, words=words, cause=cause)

    async def async_step_roles(self, user_input: dict[str, dict[str, str]] | None = None) -> ConfigFlowResult:
        inputs = sorted(inputs_of(self.config_entry).values(), key=lambda one: (not one.area, one.area, one.name))
        cause = ""
        if user_input is not None:
            roles = {label: role for fields in user_input.values() for label, role in fields.items()}
            survey, changed = await EntityCatalog.async_take(self.hass), []
            for source in inputs:
                role = roles.get(self._label(source), source.role)
                keep = role == source.role or source.entity_id not in survey
                changed.append(source if keep else survey.input(source.entity_id, role))
            if not (cause := await self._keep(changed)):
                return self._done()
        sections = {
            probatio.Optional(area or "No area"): section(
                probatio.Schema({probatio.Required(self._label(one), default=one.role): _ROLE for one in sources}),
                {"collapsed": True},
            )
            for area, sources in groupby(inputs, key=lambda one: one.area)
        }
        return form(self, "roles", sections, cause and "unusable_inputs", cause=cause)

    async def async_step_pauses(self, user_input: dict[str, float] | None = None) -> ConfigFlowResult:
        activities = self.config_entry.runtime_data.activities.values()
        if user_input is not None:
            pauses = {
                one.id: 60 * user_input[one.name] for one in activities if 60 * user_input[one.name] != one.max_pause
            }
            options = self.config_entry.options
            return self.async_create_entry(data={**options, CONF_MAX_PAUSES: options.get(CONF_MAX_PAUSES, {}) | pauses})
        fields = {probatio.Required(one.name, default=one.max_pause / 60): _MINUTES for one in activities}
        return form(self, "pauses", fields)

    async def async_step_calendar(self, user_input: dict[str, float] | None = None) -> ConfigFlowResult:
        options = self.config_entry.options
        if user_input is not None:
            return self.async_create_entry(
                data={k: v for k, v in options.items() if k != CONF_CALENDAR_DAYS} | user_input
            )
        words = {"recorded": str(recorder_days(self.hass))}
        return form(self, "calendar", {probatio.Optional(CONF_CALENDAR_DAYS): _DAYS}, given=options, words=words)

    async def async_step_blueprints(self, user_input: None = None) -> ConfigFlowResult:
        saved = await async_install_blueprints(self.hass, replace=True)
        return self.async_abort(reason="blueprints_installed" if saved else "blueprints_not_saved")

    def _label(self, source: Input) -> str:
        """A field that is made up on the spot is labelled with its key."""
        return f"{source.name} ({entity_id_of(self.hass, source.entity_id) or source.entity_id})"

    async def _keep(self, inputs: Sequence[Input]) -> str:
        """Gives why not, if they cannot be kept."""
        entry = self.config_entry
        if cause := await async_keep_inputs(self.hass, entry, inputs, [*inputs_of(entry).values()]):
            return cause
        if entry.state is ConfigEntryState.SETUP_ERROR:
            self.hass.config_entries.async_schedule_reload(entry.entry_id)
        return ""

    def _done(self) -> ConfigFlowResult:
        return self.async_create_entry(data=self.config_entry.options)
