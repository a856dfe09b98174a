"""Each activity's state and confidence, and how many are active or paused."""

from datetime import timedelta
from typing import Any

from homeassistant.components.sensor import SensorDeviceClass, SensorEntity
from homeassistant.const import PERCENTAGE, EntityCategory, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .config.privacy import shown
from .engine.core.activities import Activity
from .engine.decoding.states import ActivityState
from .entity import ActivityEntity, EpisodeEntity, MeanwhileEntity, async_follow_activities, episode_attributes
from .runtime.data import MeanwhileConfigEntry, MeanwhileData
from .runtime.live_state import SIGNAL_COUNTS, Status

PARALLEL_UPDATES = 0
SCAN_INTERVAL = timedelta(seconds=30)

COUNTS = {"concurrent_activities": ActivityState.ACTIVE, "interleaved_activities": ActivityState.PAUSED}


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_follow_activities(hass, entry, async_add_entities, ActivitySensor)
    async_follow_activities(hass, entry, async_add_entities, ConfidenceSensor)
    async_add_entities(CountSensor(entry.runtime_data, key, state) for key, state in COUNTS.items())


class ActivitySensor(EpisodeEntity, SensorEntity):
    _attr_device_class = SensorDeviceClass.ENUM

    def __init__(self, data: MeanwhileData, activity: Activity) -> None:
        super().__init__(data, Platform.SENSOR, activity)
        self._attr_options = [state.value for state in ActivityState]

    @property
    def native_value(self) -> str | None:
        return (
            (self._episode.state if self._episode else ActivityState.IDLE).value
            if self._data.live.status is not Status.WARMING_UP
            else None
        )

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        return episode_attributes(self._episode)


class ConfidenceSensor(ActivityEntity, SensorEntity):
    """Polled and rounded, so that it does not write to the recorder on every step."""

    _attr_translation_key = "confidence"
    _attr_entity_category = EntityCategory.DIAGNOSTIC
    _attr_native_unit_of_measurement = PERCENTAGE
    _attr_should_poll = True

    def __init__(self, data: MeanwhileData, activity: Activity) -> None:
        super().__init__(data, Platform.SENSOR, activity, "_confidence")

    @property
    def native_value(self) -> int | None:
        chance = self._data.live.probabilities.get(self.activity)
        return None if chance is None else 5 * round(chance * 20)


class CountSensor(MeanwhileEntity, SensorEntity):
    def __init__(self, data: MeanwhileData, key: str, counted: ActivityState) -> None:
        super().__init__(data, Platform.SENSOR, key)
        self._attr_translation_key = key
        self._counted = counted

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self._write_on(SIGNAL_COUNTS)

    @property
    def available(self) -> bool:
        return super().available and not (self._data.live.status is Status.NO_INPUTS and not self._data.live.episodes)

    @property
    def native_value(self) -> int | None:
        return len(self._activities) if self._data.live.status is not Status.WARMING_UP else None

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        return {"activities": self._activities}

    @property
    def _activities(self) -> list[str]:
        episodes = self._data.live.episodes.values()
        return shown(self.hass, sorted(episode.activity for episode in episodes if episode.state is self._counted))
