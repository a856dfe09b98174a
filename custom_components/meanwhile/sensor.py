"""Each activity's state and confidence, and how many are active or paused."""

from datetime import timedelta
from typing import Any

from homeassistant.components.sensor import SensorDeviceClass, SensorEntity
from homeassistant.const import PERCENTAGE, EntityCategory, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .engine.activities import Activity
from .engine.episodes import State
from .entity import ActivityEntity, EpisodeEntity, MeanwhileEntity, async_follow_activities, episode_attributes
from .household import SIGNAL_COUNTS, Household, MeanwhileConfigEntry
from .private import shown

PARALLEL_UPDATES = 0
SCAN_INTERVAL = timedelta(seconds=30)

COUNTS = {"concurrent_activities": State.ACTIVE, "interleaved_activities": State.PAUSED}


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_follow_activities(hass, entry, async_add_entities, ActivitySensor)
    async_follow_activities(hass, entry, async_add_entities, ConfidenceSensor)
    async_add_entities(CountSensor(entry.runtime_data, key, state) for key, state in COUNTS.items())


class ActivitySensor(EpisodeEntity, SensorEntity):
    _attr_device_class = SensorDeviceClass.ENUM

    def __init__(self, household: Household, activity: Activity) -> None:
        super().__init__(household, Platform.SENSOR, activity)
        self._attr_options = [state.value for state in State]

    @property
    def native_value(self) -> str | None:
        return (self._episode.state if self._episode else State.IDLE).value if self._household.knows else None

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        return episode_attributes(self._episode)


class ConfidenceSensor(ActivityEntity, SensorEntity):
    """Polled and rounded, so that it does not write to the recorder on every step."""

    _attr_translation_key = "confidence"
    _attr_entity_category = EntityCategory.DIAGNOSTIC
    _attr_native_unit_of_measurement = PERCENTAGE
    _attr_should_poll = True

    def __init__(self, household: Household, activity: Activity) -> None:
        super().__init__(household, Platform.SENSOR, activity, "_confidence")

    @property
    def native_value(self) -> int | None:
        recognition = self._household.recognition
        chance = recognition.recognizer.chances.get(self.activity) if recognition and recognition.caught_up else None
        return None if chance is None else 5 * round(chance * 20)


class CountSensor(MeanwhileEntity, SensorEntity):
    def __init__(self, household: Household, key: str, counted: State) -> None:
        super().__init__(household, Platform.SENSOR, key)
        self._attr_translation_key = key
        self._counted = counted

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self._write_on(SIGNAL_COUNTS)

    @property
    def available(self) -> bool:
        return super().available and not (self._household.blind and not self._household.episodes)

    @property
    def native_value(self) -> int | None:
        return len(self._activities) if self._household.knows else None

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        return {"activities": self._activities}

    @property
    def _activities(self) -> list[str]:
        episodes = self._household.episodes.values()
        return shown(self.hass, sorted(episode.activity for episode in episodes if episode.state is self._counted))
