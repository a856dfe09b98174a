"""The flows of the fixable issues: new sensors, better roles, inputs that are gone, and agreeing to a deletion."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

import probatio
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.config_entries import ConfigEntry, ConfigEntryState
from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers import selector
from homeassistant.helpers.dispatcher import async_dispatcher_send

from .config.better_roles import Changes, async_find_changes
from .config.discovery import EntityCatalog
from .config.entry import inputs_of, references_in, signs_of
from .config.ids import EntityId, Reference, entity_id_of, reference_to
from .config.input_replacement import async_replace_inputs, check_successors, gone_references
from .config.input_selection import async_save_inputs
from .config.issues import BETTER_ROLES, JOURNAL_FULL, LOST_ACTIVITIES, NEW_SENSORS
from .config.owners import people
from .config.translator import Translate, async_get_translator
from .const import CONF_ACTIVITY, CONF_ENTITY, CONF_INPUTS, DOMAIN
from .engine.inputs.input import Input
from .flows.forms import Form, entity_selector
from .flows.summary import escape_markdown, role_name
from .runtime.clock import now
from .runtime.data import MeanwhileConfigEntry, MeanwhileData
from .runtime.input_monitor import ONLY_REGISTERED, new_inputs
from .runtime.lost_activities import async_delete_lost_entities
from .storage.journal import SIGNAL_JOURNAL, Journal
from .storage.pruning import make_room

_SUCCESSOR = "successor"
_DROP_REST = "rest"


async def async_create_fix_flow(hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None) -> RepairsFlow:
    (entry,) = hass.config_entries.async_entries(DOMAIN)  # removing the entry deletes its issues, so it exists
    if issue_id in (JOURNAL_FULL.id, LOST_ACTIVITIES.id):
        return ConfirmDeletionFlow(entry)
    translate = await async_get_translator(hass)
    if issue_id == BETTER_ROLES.id:
        return BetterRolesFlow(entry, await async_find_changes(hass, entry, inputs_of(entry)), translate)
    offered = new_inputs(entry, (await EntityCatalog.async_scan(hass)).offered_since(entry.created_at))
    if issue_id == NEW_SENSORS.id:
        return NewSensorsFlow(entry, offered, translate)
    gone = gone_references(hass, entry, only_registered=bool(data and data[ONLY_REGISTERED]))
    return GoneInputsFlow(entry, gone, offered, translate)


class ConfirmDeletionFlow(RepairsFlow):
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
            return Form(self, "confirm").show({}, placeholders=issue.translation_placeholders if issue else None)
        if self.issue_id == LOST_ACTIVITIES.id:
            async_delete_lost_entities(self.hass, self._entry)
        else:
            await self.hass.async_add_executor_job(make_room, self._entry.runtime_data.journal, now())
            async_dispatcher_send(self.hass, SIGNAL_JOURNAL)
        return self.async_create_entry(data={})


class NewSensorsFlow(RepairsFlow):
    """Adds the ticked sensors to the inputs, and declines the others."""

    def __init__(self, entry: ConfigEntry, offered: Mapping[Reference, Input], translate: Translate) -> None:
        self._entry = entry
        self._offered = offered
        self._translate = translate

    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        return await self.async_step_choose() if self._offered else self.async_create_entry(data={})

    async def async_step_choose(self, user_input: dict[str, list[Reference]] | None = None) -> RepairsFlowResult:
        form, offered = Form(self, "choose"), self._offered
        if user_input is not None:
            with form.catch_error():
                taken = {reference: offered[reference] for reference in offered if reference in user_input[CONF_INPUTS]}
                await async_save_inputs(self.hass, self._entry, taken | inputs_of(self._entry), offered)
                return self.async_create_entry(data={})
        return form.show(_ticked_list({reference: self._label(source) for reference, source in offered.items()}))

    def _label(self, source: Input) -> str:
        return f"{source.name} ({role_name(source.role, self._translate)})"


class BetterRolesFlow(RepairsFlow):
    """Makes the ticked changes of role and owner. The others are not offered again."""

    def __init__(self, entry: ConfigEntry, changes: Changes, translate: Translate) -> None:
        self._entry = entry
        self._changes = changes
        self._translate = translate

    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        return await self.async_step_choose() if self._changes else self.async_create_entry(data={})

    async def async_step_choose(self, user_input: dict[str, list[Reference]] | None = None) -> RepairsFlowResult:
        form, before = Form(self, "choose"), inputs_of(self._entry)
        changes = {reference: new for reference, new in self._changes.items() if reference in before}
        if user_input is not None:
            with form.catch_error():
                ticked = {reference: new for reference, new in changes.items() if reference in user_input[CONF_INPUTS]}
                inputs = {reference: source for reference, source in {**before, **ticked}.items() if source}
                await async_save_inputs(self.hass, self._entry, inputs, offered=before, confirmed=before)
                return self.async_create_entry(data={})
        labels = {reference: self._label(before[reference], new) for reference, new in changes.items()}
        return form.show(_ticked_list(labels))

    def _label(self, old: Input, new: Input | None) -> str:
        translate, parts = self._translate, []
        if new is None:
            parts.append(translate("left_out", old=role_name(old.role, translate)))
        elif new.role != old.role:
            parts.append(translate("new_role", old=role_name(old.role, translate), new=role_name(new.role, translate)))
        if new and new.person != old.person:
            parts.append(translate("new_owner", person=people(self.hass).get(Reference(new.person), "")))
        return f"{old.name}: {'; '.join(parts)}"


class GoneInputsFlow(RepairsFlow):
    """Asks for the successor of each entity that is gone, and applies all the answers after the last.

    It shows one entity at a time, because a repair's fields can only have fixed labels. `offered` are the new sensors.
    """

    def __init__(
        self, entry: ConfigEntry, gone: Sequence[Reference], offered: Mapping[Reference, Input], translate: Translate
    ) -> None:
        self._entry = entry
        self._gone = gone
        self._offered = offered
        self._translate = translate
        self._names = _entity_names(entry, translate)
        self._successors: dict[Reference, Reference | None] = {}

    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        return await self.async_step_replace() if self._gone else self.async_create_entry(data={})

    async def async_step_replace(self, user_input: dict[str, Any] | None = None) -> RepairsFlowResult:
        form = Form(self, "replace")
        old, *remaining = (reference for reference in self._gone if reference not in self._successors)
        if user_input is not None:
            with form.catch_error():
                return await self._async_take_answer(old, remaining, user_input)
        fields: dict[Any, Any] = {probatio.Optional(_SUCCESSOR): entity_selector(self.hass)}
        placeholders = {"name": escape_markdown(self._names[old]), "later": ""}
        if remaining:
            fields[probatio.Optional(_DROP_REST, default=False)] = bool
            names = ", ".join(escape_markdown(self._names[reference]) for reference in remaining)
            placeholders["later"] = f"\n\n{self._translate('also_gone', inputs=names)}"
        suggested = {_SUCCESSOR: self._likely_successor(old)} if user_input is None else user_input
        return form.show(fields, suggested=suggested, placeholders=placeholders, last_step=not remaining)

    async def _async_take_answer(
        self, old: Reference, remaining: Sequence[Reference], user_input: Mapping[str, Any]
    ) -> RepairsFlowResult:
        """Go on to the next entity or finish, or raise ConfigError."""
        new = reference_to(self.hass, user_input[_SUCCESSOR]) if _SUCCESSOR in user_input else None
        successors, catalog = self._successors | {old: new}, await EntityCatalog.async_scan(self.hass)
        if remaining and not user_input.get(_DROP_REST):
            check_successors(self.hass, self._entry, successors, catalog)
            self._successors = successors
            return await self.async_step_replace()
        journal = await self._async_flushed_journal()
        await async_replace_inputs(self.hass, self._entry, dict.fromkeys(remaining) | successors, catalog, journal)
        return self.async_create_entry(data={})

    async def _async_flushed_journal(self) -> Journal | None:
        if self._entry.state is not ConfigEntryState.LOADED:
            return None
        data: MeanwhileData = self._entry.runtime_data
        await data.journal_writer.async_flush()
        return data.journal

    def _likely_successor(self, old: Reference) -> EntityId | None:
        """A new sensor with the same role, area and kind. The kind tells a plug's relay from its power meter."""
        if (source := inputs_of(self._entry).get(old)) is None:
            return None
        signature = attrgetter("role", "area", "kind")
        for reference, candidate in self._offered.items():
            if signature(candidate) == signature(source) and reference not in self._successors.values():
                return entity_id_of(self.hass, reference)
        return None


def _ticked_list(labels: Mapping[Reference, str]) -> dict[Any, Any]:
    """A form's field with a tick box for each input, all of them ticked."""
    options = [selector.SelectOptionDict(value=reference, label=label) for reference, label in labels.items()]
    choice = selector.SelectSelectorConfig(options=options, multiple=True, mode=selector.SelectSelectorMode.LIST)
    return {probatio.Optional(CONF_INPUTS, default=[*labels]): selector.SelectSelector(choice)}


def _entity_names(entry: ConfigEntry, translate: Translate) -> dict[Reference, str]:
    """Name every entity that the entry uses from the entry alone, because a deleted entity has no name any more."""
    names: dict[Reference, str] = {reference: key for key, reference in references_in(entry.data).items()}
    for reference, source in inputs_of(entry).items():
        names[reference] = f"{source.name} ({source.area})" if source.area else source.name
    for sign in signs_of(entry):
        reference, activity = sign.data[CONF_ENTITY], sign.data[CONF_ACTIVITY]
        name = names.get(reference)
        names[reference] = translate("input_and_sign", name=name, activity=activity) if name else sign.title
    return names
