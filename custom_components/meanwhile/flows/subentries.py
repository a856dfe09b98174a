"""The flows that add an activity, and add or change a sure sign."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import probatio
from homeassistant.config_entries import (
    SOURCE_RECONFIGURE,
    ConfigEntryState,
    ConfigSubentryFlow,
    SubentryFlowResult,
)
from homeassistant.helpers import selector

from ..config.errors import ConfigError, reraise_as
from ..config.ids import EntityId, entity_id_of, reference_to
from ..config.subentries import entity_name, sign_title
from ..config.translator import async_get_translator
from ..const import CONF_ACTIVITY, CONF_ENTITY, CONF_LONGEST, CONF_STATE
from ..engine.core.activities import id_for, name_for, name_of_new
from ..engine.core.errors import MeanwhileError
from ..engine.core.known_activities import STARTER_ACTIVITIES
from ..engine.inputs.input import NO_INFORMATION
from ..engine.inputs.sure_signs import default_longest
from .forms import Form, entity_selector
from .summary import escape_markdown


class _ActivityNameFlow(ConfigSubentryFlow):
    """The base of flows in which the user names an activity."""

    @property
    def _activity_names(self) -> dict[str, str]:
        """The names of the running model's activities, by id."""
        entry = self._get_entry()
        return entry.runtime_data.names if entry.state is ConfigEntryState.LOADED else {}

    def _new_name(self, typed: str) -> str:
        """Return the name for a new activity, or raise ConfigError."""
        with reraise_as("unusable_name", MeanwhileError):
            return name_of_new(typed, self._activity_names)


class ActivityFlow(_ActivityNameFlow):
    async def async_step_user(self, user_input: dict[str, str] | None = None) -> SubentryFlowResult:
        form = Form(self, "user")
        if user_input is not None:
            with form.catch_error():
                name = self._new_name(user_input[CONF_ACTIVITY])
                return self.async_create_entry(title=name, data={CONF_ACTIVITY: name})
        return form.show({probatio.Required(CONF_ACTIVITY): selector.TextSelector()}, suggested=user_input)


class SureSignFlow(_ActivityNameFlow):
    """Asks for the entity and the activity, and then for the state, because its selector needs the entity."""

    _entity_id: EntityId
    _activity_name: str

    async def async_step_user(self, user_input: dict[str, str] | None = None) -> SubentryFlowResult:
        form = Form(self, "user")
        if user_input is not None:
            with form.catch_error():
                self._entity_id, typed = user_input[CONF_ENTITY], user_input[CONF_ACTIVITY]
                self._activity_name = self._activity_names.get(id_for(typed)) or self._new_name(typed)
                return await self.async_step_state()
        names = {activity: name_for(activity) for activity in STARTER_ACTIVITIES} | self._activity_names
        choice = selector.SelectSelectorConfig(
            options=sorted(names.values()), custom_value=True, mode=selector.SelectSelectorMode.DROPDOWN
        )
        fields = {
            probatio.Required(CONF_ENTITY): entity_selector(self.hass),
            # Without a default, the frontend would select the first option.
            probatio.Required(CONF_ACTIVITY, default=""): selector.SelectSelector(choice),
        }
        return form.show(fields, suggested=user_input or self._saved_values)

    async def async_step_reconfigure(self, user_input: None = None) -> SubentryFlowResult:
        return await self.async_step_user()

    async def async_step_state(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        form = Form(self, "state")
        if user_input is not None:
            with form.catch_error():
                return await self._async_save(self._sign_data(user_input))
        saved = self._saved_values
        minutes, seconds = divmod(int(saved.get(CONF_LONGEST) or default_longest(id_for(self._activity_name))), 60)
        longest = {"hours": minutes // 60, "minutes": minutes % 60, "seconds": seconds}
        states = selector.StateSelectorConfig(entity_id=self._entity_id, hide_states=["unavailable", "unknown"])
        fields = {
            probatio.Required(CONF_STATE): selector.StateSelector(states),
            probatio.Required(CONF_LONGEST, default=longest): selector.DurationSelector(),
        }
        suggested = user_input or {key: value for key, value in saved.items() if key == CONF_STATE}
        placeholders = {
            "entity": escape_markdown(entity_name(self.hass, self._entity_id)),
            "activity": escape_markdown(self._activity_name),
        }
        return form.show(fields, suggested=suggested, placeholders=placeholders)

    @property
    def _saved_values(self) -> dict[str, Any]:
        """The fields of the sure sign that is being changed. Empty for a new sign."""
        if self.source != SOURCE_RECONFIGURE:
            return {}
        data = self._get_reconfigure_subentry().data
        return {**data, CONF_ENTITY: entity_id_of(self.hass, data[CONF_ENTITY])}

    def _sign_data(self, user_input: Mapping[str, Any]) -> dict[str, Any]:
        """Return the subentry's data, or raise ConfigError."""
        state, longest = user_input[CONF_STATE].strip(), timedelta(**user_input[CONF_LONGEST]).total_seconds()
        if state.lower() in NO_INFORMATION:
            raise ConfigError("no_state")
        if longest < 1:
            raise ConfigError("too_short")
        reference = reference_to(self.hass, self._entity_id)
        return {CONF_ENTITY: reference, CONF_ACTIVITY: self._activity_name, CONF_STATE: state, CONF_LONGEST: longest}

    async def _async_save(self, data: Mapping[str, Any]) -> SubentryFlowResult:
        title = sign_title(self.hass, data, await async_get_translator(self.hass))
        if self.source != SOURCE_RECONFIGURE:
            return self.async_create_entry(title=title, data=data)
        return self.async_update_and_abort(self._get_entry(), self._get_reconfigure_subentry(), title=title, data=data)
