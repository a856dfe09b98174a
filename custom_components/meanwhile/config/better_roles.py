"""Offers today's roles and owners for the inputs that an earlier release described."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.start import async_at_started

from ..engine.inputs.guessing.first_release import was_guessed
from ..engine.inputs.input import Input
from ..engine.inputs.roles import IGNORE
from .discovery import EntityCatalog
from .ids import Reference
from .issues import BETTER_ROLES, async_create_issue, async_delete_issue

# In the entry's data: the references of an earlier release's inputs that the user has not decided on since.
CONF_UNCONFIRMED = "unconfirmed"

# Maps an input to what it would become, or to None if it would be left out.
type Changes = dict[Reference, Input | None]


async def async_find_changes(hass: HomeAssistant, entry: ConfigEntry, inputs: Mapping[Reference, Input]) -> Changes:
    catalog = await EntityCatalog.async_scan(hass)
    return await hass.async_add_executor_job(_changes, catalog, inputs, entry.data.get(CONF_UNCONFIRMED, ()))


@callback
def async_offer_better_roles(hass: HomeAssistant, entry: ConfigEntry, inputs: Mapping[Reference, Input]) -> None:
    """Create or delete the issue, once the other integrations have their entities."""
    data = entry.data

    async def update_issue(_hass: HomeAssistant) -> None:
        changes = await async_find_changes(hass, entry, inputs)
        if entry.data is not data:  # the entry has changed since, and is looked at again
            return
        if changes:
            async_create_issue(hass, BETTER_ROLES, {"count": str(len(changes))})
        else:
            async_delete_issue(hass, BETTER_ROLES)

    if entry.data.get(CONF_UNCONFIRMED):
        entry.async_on_unload(async_at_started(hass, update_issue))
    else:
        async_delete_issue(hass, BETTER_ROLES)


def _changes(catalog: EntityCatalog, inputs: Mapping[Reference, Input], unconfirmed: Collection[Reference]) -> Changes:
    changes: Changes = {
        reference: _described_anew(catalog, reference, source)
        for reference, source in inputs.items()
        if reference in unconfirmed and reference in catalog
    }
    return {reference: new for reference, new in changes.items() if new != inputs[reference]}


def _described_anew(catalog: EntityCatalog, reference: Reference, source: Input) -> Input | None:
    entity = catalog.entity(reference)
    if entity.domain == "person":
        return source  # becomes its own owner without asking
    owner = source.person or entity.person
    if entity.role == source.role or not was_guessed(entity, source.role):
        return replace(source, person=owner)
    return None if entity.role == IGNORE else replace(catalog.input(reference), person=owner)
