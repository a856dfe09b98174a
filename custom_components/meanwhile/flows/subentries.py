"""Adding a sure sign, and adding an activity by name."""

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

from ..config.discovery import entity_id_of, reference_to
from ..config.subentries import entity_name, sign_title
from ..const import CONF_ACTIVITY, CONF_ENTITY, CONF_LONGEST, CONF_STATE
from ..engine.core.activities import id_for, name_for, name_of_new
from ..engine.core.errors import MeanwhileError
from ..engine.core.known_activities import STARTER_ACTIVITIES
from ..engine.inputs.input import NO_INFORMATION
from ..engine.inputs.sure_signs import default_longest
from .forms import entity_selector, form
from .summary import text


class _NamingFlow(ConfigSubentryFlow):
    @property
    def _names(self) -> dict[str, str]:
        """Of the activities that there are, by id."""
        entry = self._get_entry()
        return entry.runtime_data.names if entry.state is ConfigEntryState.LOADED else {}


class ActivityFlow(_NamingFlow):
    async def async_step_user(self, user_input: dict[str, str] | None = None) -> SubentryFlowResult:
        cause = ""
        if user_input is not None:
            try:
                name = name_of_new(user_input[CONF_ACTIVITY], self._names)
            except MeanwhileError as problem:
                cause = str(problem)
            else:
                return self.async_create_entry(title=name, data={CONF_ACTIVITY: name})
        fields = {probatio.Required(CONF_ACTIVITY): selector.TextSelector()}
        return form(self, "user", fields, cause and "unusable_name", given=user_input, cause=cause)


class SureSignFlow(_NamingFlow):
    _entity_id: str
    _activity: str

    async def async_step_user(self, user_input: dict[str, str] | None = None) -> SubentryFlowResult:
        cause = ""
        if user_input is not None:
            self._entity_id, typed = user_input[CONF_ENTITY], user_input[CONF_ACTIVITY]
            try:
                self._activity = self._names.get(id_for(typed)) or name_of_new(typed, self._names)
            except MeanwhileError as problem:
                cause = str(problem)
            else:
                return await self.async_step_state()
        names = sorted(({activity: name_for(activity) for activity in STARTER_ACTIVITIES} | self._names).values())
        choice = selector.SelectSelectorConfig(
            options=names, custom_value=True, mode=selector.SelectSelectorMode.DROPDOWN
        )
        fields = {
            probatio.Required(CONF_ENTITY): entity_selector(self.hass),
            # Without a default, the frontend would choose the first.
            probatio.Required(CONF_ACTIVITY, default=""): selector.SelectSelector(choice),
        }
        return form(self, "user", fields, cause and "unusable_name", given=user_input or self._before, cause=cause)

    async def async_step_reconfigure(self, user_input: None = None) -> SubentryFlowResult:
        return await self.async_step_user()

    async def async_step_state(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        error = ""
        if user_input is not None:
            state, longest = user_input[CONF_STATE].strip(), timedelta(**user_input[CONF_LONGEST]).total_seconds()
            error = "no_state" if state.lower() in NO_INFORMATION else "too_short" if longest < 1 else ""
            if not error:
                reference = reference_to(self.hass, self._entity_id)
                data = {CONF_ENTITY: reference, CONF_ACTIVITY: self._activity, CONF_STATE: state, CONF_LONGEST: longest}
                title = sign_title(self.hass, data)
                if self.source != SOURCE_RECONFIGURE:
                    return self.async_create_entry(title=title, data=data)
                return self.async_update_and_abort(
                    self._get_entry(), self._get_reconfigure_subentry(), title=title, data=data
                )
        states = selector.StateSelectorConfig(entity_id=self._entity_id, hide_states=["unavailable", "unknown"])
        minutes, seconds = divmod(int(self._before.get(CONF_LONGEST) or default_longest(id_for(self._activity))), 60)
        usual = {"hours": minutes // 60, "minutes": minutes % 60, "seconds": seconds}
        fields = {
            probatio.Required(CONF_STATE): selector.StateSelector(states),
            probatio.Required(CONF_LONGEST, default=usual): selector.DurationSelector(),
        }
        given = user_input or {key: value for key, value in self._before.items() if key == CONF_STATE}
        words = {"entity": text(entity_name(self.hass, self._entity_id)), "activity": text(self._activity)}
        return form(self, "state", fields, error, given=given, words=words)

    @property
    def _before(self) -> dict[str, Any]:
        if self.source != SOURCE_RECONFIGURE:
            return {}
        data = self._get_reconfigure_subentry().data
        return {**data, CONF_ENTITY: entity_id_of(self.hass, data[CONF_ENTITY])}
