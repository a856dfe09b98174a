"""The options flow: inputs, roles, owners, longest pauses, how far back the calendar shows, and blueprints."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import probatio
from homeassistant.config_entries import ConfigEntryState, ConfigFlowResult, OptionsFlow
from homeassistant.const import UnitOfTime
from homeassistant.data_entry_flow import section
from homeassistant.helpers import selector

from ..config.blueprints import async_install_blueprints
from ..config.discovery import EntityCatalog
from ..config.entry import inputs_of
from ..config.errors import ConfigError
from ..config.ids import EntityId, Reference, entity_id_of, reference_to
from ..config.input_selection import async_save_inputs
from ..config.owners import people
from ..config.translator import async_get_translator
from ..const import CONF_CALENDAR_DAYS, CONF_INPUTS, CONF_MAX_PAUSES
from ..engine.core.times import DAY
from ..engine.inputs.input import Input
from ..engine.inputs.roles import ROLES
from ..runtime.corrected_timeline import recorder_days
from ..storage.timeline import MAX_DAYS
from . import summary
from .forms import Form, entity_ids_of, entity_selector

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
        min=1, max=MAX_DAYS, mode=selector.NumberSelectorMode.BOX, unit_of_measurement=UnitOfTime.DAYS
    )
)


class MeanwhileOptionsFlow(OptionsFlow):
    async def async_step_init(self, user_input: None = None) -> ConfigFlowResult:
        pauses = ["pauses"] if self.config_entry.state is ConfigEntryState.LOADED else []
        owners = ["owners"] if people(self.hass) else []
        return self.async_show_menu(
            step_id="init", menu_options=["inputs", "roles", *owners, *pauses, "calendar", "blueprints"]
        )

    async def async_step_inputs(self, user_input: dict[str, list[EntityId]] | None = None) -> ConfigFlowResult:
        form, inputs = Form(self, "inputs"), inputs_of(self.config_entry)
        if user_input is not None:
            with form.catch_error():
                references = [reference_to(self.hass, entity_id) for entity_id in user_input.get(CONF_INPUTS, ())]
                catalog = await EntityCatalog.async_scan(self.hass)
                return await self._async_save(catalog.select(references, inputs))
        return form.show(
            {probatio.Optional(CONF_INPUTS): entity_selector(self.hass, multiple=True)},
            suggested=user_input or {CONF_INPUTS: entity_ids_of(self.hass, inputs)},
            placeholders=summary.coverage_placeholders(inputs.values(), await async_get_translator(self.hass)),
        )

    async def async_step_roles(self, user_input: dict[str, dict[str, str]] | None = None) -> ConfigFlowResult:
        """One section for each area, with a field for each input."""
        form, inputs = Form(self, "roles"), _sorted_by_area(inputs_of(self.config_entry))
        if user_input is not None:
            with form.catch_error():
                role_by_label = {label: role for fields in user_input.values() for label, role in fields.items()}
                return await self._async_save(await self._async_with_roles(inputs, role_by_label))
        translate, fields_by_area = await async_get_translator(self.hass), defaultdict[str, dict[Any, Any]](dict)
        for reference, source in inputs.items():
            field = probatio.Required(self._label(reference, source), default=source.role)
            fields_by_area[source.area or translate("no_area")][field] = _ROLE
        sections = {
            probatio.Optional(area): section(probatio.Schema(fields), {"collapsed": True})
            for area, fields in fields_by_area.items()
        }
        return form.show(sections)

    async def async_step_owners(self, user_input: dict[str, list[EntityId]] | None = None) -> ConfigFlowResult:
        """One field for each person, with the inputs that are theirs."""
        form, inputs, names = Form(self, "owners"), inputs_of(self.config_entry), people(self.hass)
        labels = {person: f"{name} ({entity_id_of(self.hass, person)})" for person, name in names.items()}
        if user_input is not None:
            with form.catch_error():
                chosen = {person: user_input.get(label, []) for person, label in labels.items()}
                return await self._async_save(self._with_owners(inputs, chosen))
        devices = [reference for reference in inputs if reference not in names]
        config = selector.EntitySelectorConfig(include_entities=entity_ids_of(self.hass, devices), multiple=True)
        owned = {
            label: entity_ids_of(self.hass, (reference for reference in devices if inputs[reference].person == person))
            for person, label in labels.items()
        }
        return form.show(
            {probatio.Optional(label): selector.EntitySelector(config) for label in labels.values()},
            suggested=user_input or owned,
        )

    async def async_step_pauses(self, user_input: dict[str, float] | None = None) -> ConfigFlowResult:
        """The form is in minutes and the options are in seconds. Only a changed value is saved."""
        activities, options = self.config_entry.runtime_data.activities.values(), self.config_entry.options
        if user_input is not None:
            changed = {
                activity.id: seconds
                for activity in activities
                if (seconds := 60 * user_input[activity.name]) != activity.max_pause
            }
            return self.async_create_entry(
                data={**options, CONF_MAX_PAUSES: options.get(CONF_MAX_PAUSES, {}) | changed}
            )
        return Form(self, "pauses").show(
            {probatio.Required(activity.name, default=activity.max_pause / 60): _MINUTES for activity in activities}
        )

    async def async_step_calendar(self, user_input: dict[str, float] | None = None) -> ConfigFlowResult:
        options = self.config_entry.options
        if user_input is not None:
            others = {key: value for key, value in options.items() if key != CONF_CALENDAR_DAYS}
            return self.async_create_entry(data=others | user_input)  # an empty field removes the option
        return Form(self, "calendar").show(
            {probatio.Optional(CONF_CALENDAR_DAYS): _DAYS},
            suggested=options,
            placeholders={"recorded": str(recorder_days(self.hass))},
        )

    async def async_step_blueprints(self, user_input: None = None) -> ConfigFlowResult:
        saved = await async_install_blueprints(self.hass, replace=True)
        return self.async_abort(reason="blueprints_installed" if saved else "blueprints_not_saved")

    def _label(self, reference: Reference, source: Input) -> str:
        """The key of an input's role field. The frontend shows the key of a field that has no translation."""
        return f"{source.name} ({entity_id_of(self.hass, reference) or reference})"

    async def _async_with_roles(
        self, inputs: Mapping[Reference, Input], role_by_label: Mapping[str, str]
    ) -> dict[Reference, Input]:
        """Describe anew each input whose role was changed, because the role decides how its states are read."""
        catalog, changed = await EntityCatalog.async_scan(self.hass), dict(inputs)
        for reference, source in inputs.items():
            role = role_by_label.get(self._label(reference, source), source.role)
            if role != source.role and reference in catalog:
                changed[reference] = replace(catalog.input(reference, role), person=source.person)
        return changed

    def _with_owners(
        self, inputs: Mapping[Reference, Input], chosen: Mapping[Reference, list[EntityId]]
    ) -> dict[Reference, Input]:
        """`chosen` has each person's inputs. Raises ConfigError for an input that two people have."""
        owners = {person: person for person in chosen}
        for person, entity_ids in chosen.items():
            for entity_id in entity_ids:
                if owners.setdefault(reference_to(self.hass, entity_id), person) != person:
                    raise ConfigError("two_owners", entity_id)
        return {reference: replace(source, person=owners.get(reference, "")) for reference, source in inputs.items()}

    async def _async_save(self, inputs: Mapping[Reference, Input]) -> ConfigFlowResult:
        """Save the inputs and finish, or raise ConfigError. An input that was taken out counts as declined."""
        entry, before = self.config_entry, inputs_of(self.config_entry)
        changed = [reference for reference, source in inputs.items() if source != before.get(reference)]
        await async_save_inputs(self.hass, entry, inputs, offered=before, confirmed=changed)
        if entry.state is ConfigEntryState.SETUP_ERROR:
            self.hass.config_entries.async_schedule_reload(entry.entry_id)
        return self.async_create_entry(data=entry.options)


def _sorted_by_area(inputs: Mapping[Reference, Input]) -> dict[Reference, Input]:
    """Sort by area and name. Inputs with no area come last."""

    def order(reference: Reference) -> tuple[bool, str, str]:
        source = inputs[reference]
        return not source.area, source.area, source.name

    return {reference: inputs[reference] for reference in sorted(inputs, key=order)}
