"""An event entity for each activity. It fires when an episode starts, pauses, resumes or ends."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.components.event import EventEntity, EventEntityDescription
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .config.privacy import visible_activities
from .engine.decoding.episodes import EpisodeEvent, EventType
from .entity import ActivityEntity, ActivityEntityDescription, async_add_activity_entities, episode_attributes
from .runtime.data import MeanwhileConfigEntry
from .runtime.live_state import SIGNAL_EVENT

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class ActivityEventDescription(ActivityEntityDescription, EventEntityDescription):
    attributes_fn: Callable[[HomeAssistant, EpisodeEvent], dict[str, Any]]


def _event_attributes(hass: HomeAssistant, event: EpisodeEvent) -> dict[str, Any]:
    return episode_attributes(event.episode) | {
        "interrupted_by": visible_activities(hass, event.episode.interrupted_by),
        "duration": round(event.duration),
    }


EVENTS = (
    ActivityEventDescription(
        key="activity",
        translation_key="activity",
        event_types=[event_type.value for event_type in EventType],
        attributes_fn=_event_attributes,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_add_activity_entities(hass, entry, async_add_entities, ActivityEventEntity, EVENTS)


class ActivityEventEntity(ActivityEntity, EventEntity):
    domain = Platform.EVENT
    entity_description: ActivityEventDescription

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self.async_on_remove(async_dispatcher_connect(self.hass, SIGNAL_EVENT, self._on_event))

    @callback
    def _on_event(self, event: EpisodeEvent) -> None:
        if event.episode.activity == self._activity:
            self._trigger_event(event.type.value, self.entity_description.attributes_fn(self.hass, event))
            self.async_write_ha_state()
