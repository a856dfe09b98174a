"""The repairs that ask something: which new sensors to use, what replaces lost inputs, and what may be deleted."""

from operator import attrgetter
from typing import Any

import probatio
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.config_entries import ConfigEntry, ConfigEntryState
from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers import selector

from .config.discovery import EntityCatalog, entity_id_of, reference_to
from .config.entry import inputs_of
from .config.input_replacement import async_replace, gone, problem_with_successors
from .config.input_selection import async_keep_inputs
from .config.issues import JOURNAL_FULL
from .const import CONF_INPUTS, DOMAIN
from .engine.inputs.input import Input
from .flows.forms import entity_selector, form
from .flows.summary import role_name, text
from .runtime.clock import now
from .runtime.data import MeanwhileConfigEntry, MeanwhileData
from .runtime.input_monitor import NEW_SENSORS, PATIENT, new_inputs
from .runtime.lost_activities import LOST_ACTIVITIES, async_delete_lost
from .storage.journal import Journal
from .storage.pruning import make_room

_SUCCESSOR, _REST = "successor", "rest"


async def async_create_fix_flow(hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None) -> RepairsFlow:
    (entry,) = hass.config_entries.async_entries(DOMAIN)  # its repairs go when it goes
    if issue_id in (JOURNAL_FULL, LOST_ACTIVITIES):
        return DeletingFlow(entry)
    offered = new_inputs(entry, (await EntityCatalog.async_take(hass)).suggested)
    if issue_id == NEW_SENSORS:
        return NewSensorsFlow(entry, offered)
    return GoneInputsFlow(entry, offered, gone(hass, entry, only_registered=bool(data and data[PATIENT])))


class DeletingFlow(RepairsFlow):
    """Deletes the oldest labelled days, or the entities of lost activities, once an administrator agrees."""

    def __init__(self, entry: MeanwhileConfigEntry) -> None:
        self._entry = entry

    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        return await self.async_step_confirm()

    async def async_step_confirm(self, user_input: dict[str, Any] | None = None) -> RepairsFlowResult:
        if self._entry.state is not ConfigEntryState.LOADED:
            return self.async_abort(reason="not_running")
        if user_input is None:
            issue = ir.async_get(self.hass).async_get_issue(DOMAIN, self.issue_id)
            return form(self, "confirm", {}, words=(issue and issue.translation_placeholders) or {})
        if self.issue_id == LOST_ACTIVITIES:
            async_delete_lost(self.hass, self._entry)
        else:
            await self.hass.async_add_executor_job(make_room, self._entry.runtime_data.journal, now())
        return self.async_create_entry(data={})


class NewSensorsFlow(RepairsFlow):
    def __init__(self, entry: ConfigEntry, offered: list[Input]) -> None:
        self._entry = entry
        self._offered = offered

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


class GoneInputsFlow(RepairsFlow):
    """Asks about one at a time, because a repair's fields can have only fixed labels. The last answer applies all.

    `offered` are the sensors that are new, and `names` those of the entities that are gone, by reference.
    """

    def __init__(self, entry: ConfigEntry, offered: list[Input], names: dict[str, str]) -> None:
        self._entry = entry
        self._offered = offered
        self._names = names
        self._successors: dict[str, str | None] = {}

    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        return await self.async_step_replace() if self._names else self.async_create_entry(data={})

    async def async_step_replace(self, user_input: dict[str, Any] | None = None) -> RepairsFlowResult:
        old, *later = (reference for reference in self._names if reference not in self._successors)
        problem = None
        if user_input is not None:
            new = reference_to(self.hass, user_input[_SUCCESSOR]) if _SUCCESSOR in user_input else None
            successors, survey = self._successors | {old: new}, await EntityCatalog.async_take(self.hass)
            if not later or user_input.get(_REST):
                journal = await self._written_journal()
                problem = await async_replace(
                    self.hass, self._entry, dict.fromkeys(later) | successors, survey, journal
                )
                if not problem:
                    return self.async_create_entry(data={})
            elif not (problem := problem_with_successors(self.hass, self._entry, successors, survey)):
                self._successors = successors
                return await self.async_step_replace()
        fields: dict[Any, Any] = {probatio.Optional(_SUCCESSOR): entity_selector(self.hass)}
        if later:
            fields[probatio.Optional(_REST, default=False)] = bool
        words = {
            "name": text(self._names[old]),
            "later": f"\n\nAlso gone: {', '.join(text(self._names[one]) for one in later)}." if later else "",
        }
        error, cause = problem or ("", "")
        given = {_SUCCESSOR: self._likely(old)} if user_input is None else user_input
        return form(self, "replace", fields, error, given=given, words=words, cause=cause, last=not later)

    async def _written_journal(self) -> Journal | None:
        if self._entry.state is not ConfigEntryState.LOADED:
            return None
        data: MeanwhileData = self._entry.runtime_data
        await data.journal_writer.async_write()
        return data.journal

    def _likely(self, old: str) -> str | None:
        """A new sensor like it. Without its meter, a plug's relay has the same role but is of another kind."""
        source, likeness = inputs_of(self._entry).get(old), attrgetter("role", "area", "kind")
        for one in self._offered:
            if source and likeness(one) == likeness(source) and one.entity_id not in self._successors.values():
                return entity_id_of(self.hass, one.entity_id)
        return None
