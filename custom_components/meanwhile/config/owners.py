"""Finds whose device an entity belongs to. An owner is the reference of a person entity, so it survives a rename."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ..engine.inputs.roles import EntityInfo
from ..engine.inputs.vocabulary import normalize_name
from .ids import EntityId, Reference, reference_to

# A name in any other input's name is rather that of a room, as in "Anna's ceiling light".
_PERSONAL_ROLES = {"bed", "room", "person", "charging", "focus", "sleep_confidence", "call", "computer", "grooming"}


@callback
def people(hass: HomeAssistant) -> dict[Reference, str]:
    """Each person's name."""
    return {reference_to(hass, state.entity_id): state.name for state in hass.states.async_all("person")}


@callback
def registered_owners(hass: HomeAssistant) -> dict[EntityId, Reference]:
    """The owners that Home Assistant knows: of each person's trackers, and of all entities of their devices."""
    entities, devices = er.async_get(hass), dr.async_get(hass)
    trackers, users = [], []
    for state in hass.states.async_all("person"):
        person = reference_to(hass, state.entity_id)
        trackers += [(tracker, person) for tracker in state.attributes.get("device_trackers") or ()]
        users.append((state.attributes.get("user_id"), person))
    owner_of_user = _undisputed(users)
    signed_in = {
        device.id: owner_of_user[user]
        for app in hass.config_entries.async_entries("mobile_app")
        if (user := app.data.get("user_id")) and user in owner_of_user
        for device in dr.async_entries_for_config_entry(devices, app.entry_id)
    }
    tracked = _undisputed(
        (entry.device_id, person)
        for tracker, person in trackers
        if (entry := entities.async_get(tracker)) and entry.device_id
    )
    owners = {
        entry.entity_id: person
        # A tracker outranks the user, because a household may share one account.
        for device_id, person in (signed_in | tracked).items()
        for entry in er.async_entries_for_device(entities, device_id)
    }
    return owners | _undisputed(trackers)


def with_named_owners(
    entities: Mapping[Reference, EntityInfo], names: Mapping[Reference, str]
) -> dict[Reference, EntityInfo]:
    """Give a personal input that has no owner the one person whom it is named after, or whose device.

    Bermuda and ESPresense name a room tracker after the phone that it tracks.
    """
    named = [(name, person) for person, name in names.items()]
    first_names = [(name.split()[0], person) for name, person in named if name.split()]
    devices = [(one.device, Reference(one.person)) for one in entities.values() if one.device and one.person]
    of_people = _undisputed(first_names) | _undisputed(named)
    of_devices = _undisputed(devices)

    def owner(reference: Reference, entity: EntityInfo) -> str:
        if entity.domain == "person":
            return reference
        if entity.person or entity.role not in _PERSONAL_ROLES:
            return entity.person
        # A bed may be named after both sleepers, and each side after one.
        side = entity.name.removeprefix(entity.device)
        found = _only_owner_in(side, of_people) or _only_owner_in(entity.name, of_people)
        return found or (_tracked_owner(entity.name, of_devices) if entity.role == "room" else "")

    return {reference: entity._replace(person=owner(reference, entity)) for reference, entity in entities.items()}


def _only_owner_in(text: str, owners: Mapping[str, Reference]) -> str:
    words = normalize_name(text).replace("pro max", "")  # an iPhone, and not Max's
    found = {
        person
        for name, person in owners.items()
        if normalize_name(name) and re.search(rf"\b{normalize_name(name)}s?\b", words)
    }
    return found.pop() if len(found) == 1 else ""


def _tracked_owner(tracker_name: str, owners: Mapping[str, Reference]) -> str:
    """The owner of the device whose whole name the tracker has. "iPhone 12 Area" does not track "iPhone"."""
    device = re.sub(r" (area|room)$", "", normalize_name(tracker_name))
    return next((person for name, person in owners.items() if normalize_name(name) == device), "")


def _undisputed[Key](claims: Iterable[tuple[Key, Reference]]) -> dict[Key, Reference]:
    """What two people claim has no owner."""
    claimants = defaultdict[Key, set[Reference]](set)
    for key, person in claims:
        claimants[key].add(person)
    return {key: found.pop() for key, found in claimants.items() if len(found) == 1}
