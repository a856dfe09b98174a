"""An activity started, paused, resumed or ended."""

from homeassistant.components.event import EventEntity
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .config.privacy import shown
from .engine.core.activities import Activity
from .engine.decoding.episodes import EpisodeEvent, EventType
from .entity import ActivityEntity, async_follow_activities, episode_attributes
from .runtime.data import MeanwhileConfigEntry, MeanwhileData
from .runtime.live_state import SIGNAL_EVENT

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_follow_activities(hass, entry, async_add_entities, EpisodeEventEntity)


class EpisodeEventEntity(ActivityEntity, EventEntity):
    def __init__(self, data: MeanwhileData, activity: Activity) -> None:
        super().__init__(data, Platform.EVENT, activity)
        self._attr_event_types = [change.value for change in EventType]

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self.async_on_remove(async_dispatcher_connect(self.hass, SIGNAL_EVENT, self._happened))

    @callback
    def _happened(self, event: EpisodeEvent) -> None:
        if event.episode.activity == self.activity:
            details = {
                "interrupted_by": shown(self.hass, event.episode.interrupted_by),
                "duration": round(event.duration),
            }
            self._trigger_event(event.type.value, episode_attributes(event.episode) | details)
            self.async_write_ha_state()
