"""The base classes of Meanwhile's entities, and the code that keeps one entity for each activity."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity import Entity, EntityDescription
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util.dt import utc_from_timestamp
from homeassistant.util.signal_type import SignalType

from .const import DOMAIN
from .engine.core.activities import Activity
from .engine.core.known_activities import PRIVATE_ACTIVITIES
from .engine.decoding.episodes import Episode
from .runtime.data import MeanwhileConfigEntry
from .runtime.live_state import SIGNAL_ACTIVITIES, SIGNAL_STATE, SIGNAL_STATES, LiveState, Status


class MeanwhileEntity(Entity):
    """The entity id is built from the unique id, not from the name, so it is the same in every language."""

    domain: ClassVar[Platform]
    _attr_has_entity_name = True
    _attr_should_poll = False
    _attr_device_info = DeviceInfo(identifiers={(DOMAIN, DOMAIN)}, name="Meanwhile", entry_type=DeviceEntryType.SERVICE)

    def __init__(self, live: LiveState, description: EntityDescription, unique_id: str | None = None) -> None:
        self._live = live
        self.entity_description = description
        self._attr_unique_id = unique_id or description.key
        self.entity_id = f"{self.domain}.{DOMAIN}_{self._attr_unique_id}"

    @property
    def available(self) -> bool:
        return self._live.status is not Status.FAILED

    async def async_added_to_hass(self) -> None:
        self._write_state_on(SIGNAL_STATES)

    def _write_state_on(self, signal: SignalType[()]) -> None:
        self.async_on_remove(async_dispatcher_connect(self.hass, signal, self.async_write_ha_state))


@dataclass(frozen=True, kw_only=True)
class ActivityEntityDescription(EntityDescription):
    """Describes an entity that exists once for each activity. Its unique id is the activity's id and `id_suffix`.

    An entity that `shows_episode` is written whenever the episode changes. While every input is unavailable, such an
    entity is available only during an episode, which then comes from the `start` action or a sure sign.
    """

    id_suffix: str = ""
    shows_episode: bool = False


class ActivityEntity(MeanwhileEntity):
    entity_description: ActivityEntityDescription

    def __init__(self, live: LiveState, description: ActivityEntityDescription, activity: Activity) -> None:
        super().__init__(live, description, activity.id + description.id_suffix)
        self._activity = activity.id
        self._attr_translation_placeholders = {"activity": activity.name}
        if activity.id in PRIVATE_ACTIVITIES:
            self._attr_entity_registry_enabled_default = False

    @property
    def available(self) -> bool:
        if self.entity_description.shows_episode and self._live.status is Status.NO_INPUTS and self._episode is None:
            return False
        return super().available and self._live.has_activity(self._activity)

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        if self.entity_description.shows_episode:
            self._write_state_on(SIGNAL_STATE.format(self._activity))

    @property
    def _episode(self) -> Episode | None:
        return self._live.episodes.get(self._activity)


def episode_attributes(episode: Episode | None) -> dict[str, Any]:
    if episode is None:
        return {}
    return {"episode": episode.id, "area": episode.area, "started": utc_from_timestamp(episode.start).isoformat()}


@callback
def async_add_activity_entities(
    hass: HomeAssistant,
    entry: MeanwhileConfigEntry,
    add_entities: AddConfigEntryEntitiesCallback,
    entity_class: type[ActivityEntity],
    descriptions: Iterable[ActivityEntityDescription],
) -> None:
    """Add an entity for each description and activity, now and whenever the activities change."""
    live = entry.runtime_data.live
    for description in descriptions:
        entities = _EntityPerActivity(hass, live, add_entities, partial(entity_class, live, description))
        entities.async_update()
        entry.async_on_unload(async_dispatcher_connect(hass, SIGNAL_ACTIVITIES, entities.async_update))


class _EntityPerActivity:
    """Keeps one description's entities in step with the activities.

    When an activity that the user added is deleted, its entity is deleted too. When the model loses an activity, the
    entity stays and is unavailable, until the activity returns or an administrator confirms the repair.
    """

    def __init__(
        self,
        hass: HomeAssistant,
        live: LiveState,
        add_entities: AddConfigEntryEntitiesCallback,
        create_entity: Callable[[Activity], ActivityEntity],
    ) -> None:
        self._registry, self._live = er.async_get(hass), live
        self._add_entities, self._create_entity = add_entities, create_entity
        # Both are by activity. `_entities` keeps former activities; `_added_by_user` has only the current ones.
        self._entities: dict[str, ActivityEntity] = {}
        self._added_by_user: dict[str, bool] = {}

    @callback
    def async_update(self) -> None:
        activities = self._live.activities
        new = {key: self._create_entity(activity) for key, activity in activities.items() if self._lacks_entity(key)}
        self._entities.update(new)
        self._add_entities(new.values())
        self._added_by_user.update({key: key in self._live.added_activities for key in activities})
        # An entity stays while its episode is under way, so that the `ended` event still fires.
        for key in self._added_by_user.keys() - activities.keys() - self._live.episodes.keys():
            if self._added_by_user.pop(key) and (entity_id := self._registered_entity_id(key)):
                self._registry.async_remove(entity_id)

    def _lacks_entity(self, activity: str) -> bool:
        """Whether the activity is new, or has returned after its entity was deleted."""
        if activity not in self._entities:
            return True
        return activity not in self._added_by_user and not self._registered_entity_id(activity)

    def _registered_entity_id(self, activity: str) -> str | None:
        entity = self._entities[activity]
        return self._registry.async_get_entity_id(entity.domain, DOMAIN, str(entity.unique_id))
