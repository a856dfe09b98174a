"""A binary sensor for each activity. It is on from the start of an episode to the end, pauses included."""

from collections.abc import Callable
from dataclasses import dataclass

from homeassistant.components.binary_sensor import BinarySensorEntity, BinarySensorEntityDescription
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .engine.decoding.episodes import Episode
from .entity import ActivityEntity, ActivityEntityDescription, async_add_activity_entities
from .runtime.data import MeanwhileConfigEntry
from .runtime.live_state import Status

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class ActivityBinarySensorDescription(ActivityEntityDescription, BinarySensorEntityDescription):
    is_on_fn: Callable[[Episode | None], bool]


BINARY_SENSORS = (
    ActivityBinarySensorDescription(
        key="activity",
        translation_key="activity",
        shows_episode=True,
        is_on_fn=lambda episode: episode is not None,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_add_activity_entities(hass, entry, async_add_entities, ActivityBinarySensor, BINARY_SENSORS)


class ActivityBinarySensor(ActivityEntity, BinarySensorEntity):
    domain = Platform.BINARY_SENSOR
    entity_description: ActivityBinarySensorDescription

    @property
    def is_on(self) -> bool | None:
        return None if self._live.status is Status.WARMING_UP else self.entity_description.is_on_fn(self._episode)
