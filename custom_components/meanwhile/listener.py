"""Listens to the entities that are a model's inputs."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from homeassistant.components.automation import EVENT_AUTOMATION_TRIGGERED
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, STATE_UNAVAILABLE
from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, HomeAssistant, State, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import async_track_entity_registry_updated_event, async_track_state_change_event
from homeassistant.util import dt as dt_util
from homeassistant.util.limited_size_dict import LimitedSizeDict

from .discovery import entity_id_of
from .engine.inputs import Reading

# These measure. An automation that asks one for its state has not caused that state.
_MEASURING = {"sensor", "binary_sensor", "event", "person", "device_tracker"}
_RUNS_KEPT = 5000
_MOST_QUEUED = 100_000
_TIME = attrgetter("time")


def now() -> float:
    return dt_util.utcnow().timestamp()


class Automations:
    """Knows the contexts in which automations ran. A context's parent would not do: a time trigger has none."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._contexts = LimitedSizeDict[str, None](size_limit=_RUNS_KEPT)
        entry.async_on_unload(hass.bus.async_listen(EVENT_AUTOMATION_TRIGGERED, self._triggered))

    def caused(self, state: State) -> bool:
        return state.domain not in _MEASURING and state.context.id in self._contexts

    @callback
    def _triggered(self, event: Event) -> None:
        self._contexts[event.context.id] = None


class Listener:
    """Queues readings, beginning with the present states, and calls `heard` with the time of each."""

    def __init__(
        self,
        hass: HomeAssistant,
        references: Sequence[str | None],
        automations: Automations,
        heard: Callable[[float], None],
    ) -> None:
        self._hass = hass
        self._heard = heard
        self._automations = automations
        self._chosen = {number: reference for number, reference in enumerate(references) if reference}
        self._readings: list[Reading] = []
        self._units: dict[int, str] = {}
        self._subscriptions: list[CALLBACK_TYPE] = []
        # Each input's number, by its entity id.
        self.numbers: dict[str, int] = {}
        self._subscribe()

    @callback
    def take(self, until: float) -> tuple[list[Reading], dict[int, str]]:
        """What came since the last call: readings in order of time, and the units that they are in."""
        readings, units, latest = self._readings, self._units, dict[int, float]()
        self._readings, self._units = [], {}
        # An input's readings keep the order in which they came, whatever the clock did.
        for place in reversed(range(len(readings))):
            reading = readings[place]
            if reading.time > (limit := latest.get(reading.input, until)):
                readings[place] = reading._replace(time=limit)
            latest[reading.input] = readings[place].time
        readings.sort(key=_TIME)
        return readings, units

    @callback
    def close(self) -> None:
        while self._subscriptions:
            self._subscriptions.pop()()

    def _subscribe(self) -> None:
        self.numbers = {}
        for number, chosen in self._chosen.items():
            if entity_id := entity_id_of(self._hass, chosen):
                self.numbers[entity_id] = number
            self._queue(number, self._hass.states.get(entity_id) if entity_id else None)
        self._subscriptions = [
            async_track_state_change_event(self._hass, self.numbers, self._state_changed),
            async_track_entity_registry_updated_event(self._hass, self.numbers, self._registry_changed),
            self._hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._resubscribe, self._is_paired_again),
        ]

    @callback
    def _state_changed(self, event: Event[EventStateChangedData]) -> None:
        old, new = event.data["old_state"], event.data["new_state"]
        if not (old and new and old.state == new.state):
            self._queue(self.numbers[event.data["entity_id"]], new)

    @callback
    def _registry_changed(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        if "old_entity_id" in event.data:
            self._resubscribe(event)

    @callback
    def _is_paired_again(self, data: er.EventEntityRegistryUpdatedData) -> bool:
        """A deleted entity that comes back has its old registry id."""
        if data["action"] != "create" or data["entity_id"] in self.numbers:
            return False
        entry = er.async_get(self._hass).async_get(data["entity_id"])
        return entry is not None and entry.id in self._chosen.values()

    @callback
    def _resubscribe(self, _event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        self.close()
        self._subscribe()

    def _queue(self, number: int, state: State | None) -> None:
        if len(self._readings) >= _MOST_QUEUED:  # nobody is taking them, so only the present states are kept
            self._readings = [*{reading.input: reading for reading in self._readings}.values()]
        if state is None:
            self._readings.append(Reading(now(), number, STATE_UNAVAILABLE))
        else:
            automated = self._automations.caused(state)
            self._readings.append(Reading(state.last_changed_timestamp, number, state.state, automated))
            if unit := state.attributes.get(ATTR_UNIT_OF_MEASUREMENT):
                self._units[number] = str(unit)
        self._heard(self._readings[-1].time)
