"""Listens to the entities that are a model's inputs."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from homeassistant.components.automation import EVENT_AUTOMATION_TRIGGERED
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, STATE_UNAVAILABLE
from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, HomeAssistant, State, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import async_track_entity_registry_updated_event, async_track_state_change_event
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ...config.discovery import entity_id_of
from ...storage.rows import Row
from ..clock import now

# These measure. An automation that asks one for its state has not caused that state.
_MEASURING = {"sensor", "binary_sensor", "event", "person", "device_tracker"}
_RUNS_KEPT = 5000
_MOST_QUEUED = 100_000
_TIME = attrgetter("time")


class AutomationContexts:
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
    """Queues rows, beginning with the present states, and calls `heard` with the time of each.

    `thinned` gives a row itself, or an earlier one if the row is only jitter.
    """

    def __init__(
        self,
        hass: HomeAssistant,
        references: Iterable[str],
        automations: AutomationContexts,
        heard: Callable[[float], None],
        thinned: Callable[[Row], Row] = lambda row: row,
    ) -> None:
        self._hass = hass
        self._heard, self._thinned = heard, thinned
        self._automations = automations
        self._chosen = dict.fromkeys(references)
        self._rows: list[Row] = []
        self._subscriptions: list[CALLBACK_TYPE] = []
        # Each input's reference, by its entity id.
        self.references: dict[str, str] = {}
        self._subscribe()

    @callback
    def take(self, until: float) -> list[Row]:
        """What came since the last call, in order of time."""
        rows, self._rows, latest = self._rows, [], dict[str, float]()
        # An input's rows keep the order in which they came, whatever the clock did.
        for place in reversed(range(len(rows))):
            row = rows[place]
            if row.time > (limit := latest.get(row.reference, until)):
                rows[place] = row._replace(time=limit)
            latest[row.reference] = rows[place].time
        rows.sort(key=_TIME)
        return rows

    @callback
    def close(self) -> None:
        while self._subscriptions:
            self._subscriptions.pop()()

    def _subscribe(self) -> None:
        self.references = {}
        for reference in self._chosen:
            if entity_id := entity_id_of(self._hass, reference):
                self.references[entity_id] = reference
            self._queue(self._thinned(self._row(reference, self._hass.states.get(entity_id) if entity_id else None)))
        self._subscriptions = [
            async_track_state_change_event(self._hass, self.references, self._state_changed),
            async_track_entity_registry_updated_event(self._hass, self.references, self._registry_changed),
            self._hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._resubscribe, self._is_paired_again),
        ]

    @callback
    def _state_changed(self, event: Event[EventStateChangedData]) -> None:
        old, new = event.data["old_state"], event.data["new_state"]
        if not (old and new and old.state == new.state):
            row = self._row(self.references[event.data["entity_id"]], new)
            if self._thinned(row) == row:
                self._queue(row)

    @callback
    def _registry_changed(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        if "old_entity_id" in event.data:
            self._resubscribe(event)

    @callback
    def _is_paired_again(self, data: er.EventEntityRegistryUpdatedData) -> bool:
        """A deleted entity that comes back has its old registry id."""
        if data["action"] != "create" or data["entity_id"] in self.references:
            return False
        entry = er.async_get(self._hass).async_get(data["entity_id"])
        return entry is not None and entry.id in self._chosen

    @callback
    def _resubscribe(self, _event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        self.close()
        self._subscribe()

    def _row(self, reference: str, state: State | None) -> Row:
        if state is None:
            return Row(now(), reference, STATE_UNAVAILABLE)
        unit = str(state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or "")
        return Row(state.last_changed_timestamp, reference, state.state, self._automations.caused(state), unit)

    def _queue(self, row: Row) -> None:
        if len(self._rows) >= _MOST_QUEUED:  # nobody is taking them, so only the present states are kept
            self._rows = [*{one.reference: one for one in self._rows}.values()]
        self._rows.append(row)
        self._heard(row.time)
