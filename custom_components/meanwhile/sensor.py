"""Sensors for each activity's state and confidence, and for the number of active and of paused activities."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorEntityDescription
from homeassistant.const import PERCENTAGE, EntityCategory, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.typing import StateType

from .config.privacy import visible_activities
from .engine.decoding.episodes import Episode
from .engine.decoding.states import ActivityState
from .entity import (
    ActivityEntity,
    ActivityEntityDescription,
    MeanwhileEntity,
    async_add_activity_entities,
    episode_attributes,
)
from .runtime.data import MeanwhileConfigEntry
from .runtime.live_state import SIGNAL_COUNTS, LiveState, Status

PARALLEL_UPDATES = 0
SCAN_INTERVAL = timedelta(seconds=30)


@dataclass(frozen=True, kw_only=True)
class ActivitySensorDescription(ActivityEntityDescription, SensorEntityDescription):
    """`value_fn` takes the live state and the activity's id."""

    value_fn: Callable[[LiveState, str], StateType]
    attributes_fn: Callable[[Episode | None], dict[str, Any]] = lambda _: {}
    should_poll: bool = False


@dataclass(frozen=True, kw_only=True)
class CountSensorDescription(SensorEntityDescription):
    counted_state: ActivityState


def _activity_state(live: LiveState, activity: str) -> str:
    episode = live.episodes.get(activity)
    return (episode.state if episode else ActivityState.IDLE).value


def _confidence(live: LiveState, activity: str) -> int | None:
    """The probability of being active, to the nearest 5%."""
    probability = live.probabilities.get(activity)
    return None if probability is None else 5 * round(probability * 20)


ACTIVITY_SENSORS = (
    ActivitySensorDescription(
        key="activity",
        translation_key="activity",
        device_class=SensorDeviceClass.ENUM,
        options=[state.value for state in ActivityState],
        shows_episode=True,
        value_fn=_activity_state,
        attributes_fn=episode_attributes,
    ),
    # Polled and rounded, so that the recorder does not get a new state on every step.
    ActivitySensorDescription(
        key="confidence",
        translation_key="confidence",
        id_suffix="_confidence",
        entity_category=EntityCategory.DIAGNOSTIC,
        entity_registry_enabled_default=False,
        native_unit_of_measurement=PERCENTAGE,
        should_poll=True,
        value_fn=_confidence,
    ),
)

COUNT_SENSORS = (
    CountSensorDescription(
        key="concurrent_activities", translation_key="concurrent_activities", counted_state=ActivityState.ACTIVE
    ),
    CountSensorDescription(
        key="interleaved_activities", translation_key="interleaved_activities", counted_state=ActivityState.PAUSED
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_add_activity_entities(hass, entry, async_add_entities, ActivitySensor, ACTIVITY_SENSORS)
    async_add_entities(CountSensor(entry.runtime_data.live, description) for description in COUNT_SENSORS)


class ActivitySensor(ActivityEntity, SensorEntity):
    domain = Platform.SENSOR
    entity_description: ActivitySensorDescription

    @property
    def should_poll(self) -> bool:
        return self.entity_description.should_poll

    @property
    def native_value(self) -> StateType:
        if self._live.status is Status.WARMING_UP:
            return None
        return self.entity_description.value_fn(self._live, self._activity)

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        return self.entity_description.attributes_fn(self._episode)


class CountSensor(MeanwhileEntity, SensorEntity):
    domain = Platform.SENSOR
    entity_description: CountSensorDescription

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self._write_state_on(SIGNAL_COUNTS)

    @property
    def available(self) -> bool:
        return super().available and not (self._live.status is Status.NO_INPUTS and not self._live.episodes)

    @property
    def native_value(self) -> int | None:
        return None if self._live.status is Status.WARMING_UP else len(self._counted_activities)

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        return {"activities": self._counted_activities}

    @property
    def _counted_activities(self) -> list[str]:
        episodes, state = self._live.episodes.values(), self.entity_description.counted_state
        return visible_activities(self.hass, sorted(episode.activity for episode in episodes if episode.state is state))
