"""What all of Meanwhile's entities share."""

from collections.abc import Callable
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util.dt import utc_from_timestamp
from homeassistant.util.signal_type import SignalType

from .const import DOMAIN
from .engine.core.activities import Activity
from .engine.core.known_activities import PRIVATE_ACTIVITIES
from .engine.decoding.episodes import Episode
from .runtime.data import MeanwhileConfigEntry, MeanwhileData
from .runtime.live_state import SIGNAL_ACTIVITIES, SIGNAL_STATE, SIGNAL_STATES, Status


class MeanwhileEntity(Entity):
    """Its entity id comes from `key`, so it is the same in every language and whatever the activity is called."""

    _attr_has_entity_name = True
    _attr_should_poll = False
    _attr_device_info = DeviceInfo(identifiers={(DOMAIN, DOMAIN)}, name="Meanwhile", entry_type=DeviceEntryType.SERVICE)

    def __init__(self, data: MeanwhileData, platform: str, key: str) -> None:
        self._data = data
        self._attr_unique_id = key
        self.entity_id = f"{platform}.{DOMAIN}_{key}"

    @property
    def available(self) -> bool:
        return self._data.live.status is not Status.FAILED

    async def async_added_to_hass(self) -> None:
        self._write_on(SIGNAL_STATES)

    def _write_on(self, signal: SignalType[()]) -> None:
        self.async_on_remove(async_dispatcher_connect(self.hass, signal, self.async_write_ha_state))


class ActivityEntity(MeanwhileEntity):
    _attr_translation_key = "activity"

    def __init__(self, data: MeanwhileData, platform: str, activity: Activity, suffix: str = "") -> None:
        super().__init__(data, platform, activity.id + suffix)
        self.activity = activity.id
        self._attr_translation_placeholders = {"activity": activity.name}
        self._attr_entity_registry_enabled_default = not suffix and activity.id not in PRIVATE_ACTIVITIES

    @property
    def available(self) -> bool:
        return super().available and self._data.live.has_activity(self.activity)

    @property
    def _episode(self) -> Episode | None:
        return self._data.live.episodes.get(self.activity)


class EpisodeEntity(ActivityEntity):
    """Shows an activity's episode. With no input to go by, only a person's word or a sure sign can be shown."""

    @property
    def available(self) -> bool:
        return super().available and not (self._data.live.status is Status.NO_INPUTS and self._episode is None)

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self._write_on(SIGNAL_STATE.format(self.activity))


def episode_attributes(episode: Episode | None) -> dict[str, Any]:
    if episode is None:
        return {}
    return {"episode": episode.id, "area": episode.area, "started": utc_from_timestamp(episode.start).isoformat()}


@callback
def async_follow_activities(
    hass: HomeAssistant,
    entry: MeanwhileConfigEntry,
    add_entities: AddConfigEntryEntitiesCallback,
    make: Callable[[MeanwhileData, Activity], ActivityEntity],
) -> None:
    """Keep one entity of this make for each activity. It is deleted only with an activity that the household added."""
    data, entities, added = entry.runtime_data, dict[str, ActivityEntity](), dict[str, bool]()
    registry = er.async_get(hass)

    def registered(key: str) -> str | None:
        entity = entities[key]
        return registry.async_get_entity_id(entity.entity_id.partition(".")[0], DOMAIN, str(entity.unique_id))

    @callback
    def follow() -> None:
        activities = data.activities
        new = {
            key: make(data, activity)
            for key, activity in activities.items()
            if key not in entities or (key not in added and not registered(key))
        }
        entities.update(new)
        add_entities(new.values())
        added.update({key: key in data.resolved.added for key in activities})
        for key in added.keys() - activities.keys() - data.live.episodes.keys():
            if added.pop(key) and (entity_id := registered(key)):
                registry.async_remove(entity_id)

    follow()
    entry.async_on_unload(async_dispatcher_connect(hass, SIGNAL_ACTIVITIES, follow))
