"""Listens to the inputs' state changes, and queues them as rows."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from homeassistant.components.automation import EVENT_AUTOMATION_TRIGGERED
from homeassistant.components.event import EventDeviceClass
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_UNIT_OF_MEASUREMENT, STATE_UNAVAILABLE, Platform
from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, HomeAssistant, State, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import async_track_entity_registry_updated_event, async_track_state_change_event
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ...config.ids import entity_id_of
from ...storage.rows import JournalRow
from ..clock import now

# Entities in these domains only measure. An automation that requests an update has not caused their new state.
_MEASURING_DOMAINS = {"sensor", "binary_sensor", "event", "person", "device_tracker"}
_MAX_CONTEXTS = 5000
_MAX_QUEUED_ROWS = 100_000


class AutomationContexts:
    """Remembers the contexts of recent automation runs. Checking for a parent context would miss time triggers.

    What an automation does on the press of a button is a person's doing, so such a run is not remembered.
    """

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass = hass
        self._contexts = LimitedSizeDict[str, None](size_limit=_MAX_CONTEXTS)
        entry.async_on_unload(hass.bus.async_listen(EVENT_AUTOMATION_TRIGGERED, self._on_automation_triggered))

    def caused(self, state: State) -> bool:
        """Whether an automation set this state."""
        return state.domain not in _MEASURING_DOMAINS and state.context.id in self._contexts

    @callback
    def _on_automation_triggered(self, event: Event) -> None:
        if not self._is_press(event.context.parent_id):
            self._contexts[event.context.id] = None

    def _is_press(self, context_id: str | None) -> bool:
        return context_id is not None and any(
            state.context.id == context_id and state.attributes.get(ATTR_DEVICE_CLASS) == EventDeviceClass.BUTTON
            for state in self._hass.states.async_all(Platform.EVENT)
        )


class Listener:
    """Queues the present states, and then every change. Follows entities that are renamed, or deleted and restored.

    `on_row` is called with the time of each queued row. For `filter_jitter`, see `JitterFilters.filter`.
    """

    def __init__(
        self,
        hass: HomeAssistant,
        references: Iterable[str],
        automations: AutomationContexts,
        on_row: Callable[[float], None],
        filter_jitter: Callable[[JournalRow], JournalRow] = lambda row: row,
    ) -> None:
        self._hass = hass
        self._on_row, self._filter_jitter = on_row, filter_jitter
        self._automations = automations
        self._all_references = dict.fromkeys(references)
        self._rows: list[JournalRow] = []
        self._subscriptions: list[CALLBACK_TYPE] = []
        # Each input's reference, by its entity id.
        self.references: dict[str, str] = {}
        self._subscribe()

    @callback
    def take(self, until: float) -> list[JournalRow]:
        """Empty the queue, and return its rows in order of time. No row is later than `until`."""
        rows, self._rows = self._rows, []
        # Cap each row's time at the time of its input's next row. That keeps their order if the clock was set back.
        next_times: dict[str, float] = {}
        for index in reversed(range(len(rows))):
            row = rows[index]
            if row.time > (limit := next_times.get(row.reference, until)):
                rows[index] = row._replace(time=limit)
            next_times[row.reference] = rows[index].time
        rows.sort(key=attrgetter("time"))
        return rows

    @callback
    def close(self) -> None:
        while self._subscriptions:
            self._subscriptions.pop()()

    def _subscribe(self) -> None:
        self.references = {}
        for reference in self._all_references:
            if entity_id := entity_id_of(self._hass, reference):
                self.references[entity_id] = reference
            state = self._hass.states.get(entity_id) if entity_id else None
            self._queue(self._filter_jitter(self._row(reference, state)))
        self._subscriptions = [
            async_track_state_change_event(self._hass, self.references, self._on_state_changed),
            async_track_entity_registry_updated_event(self._hass, self.references, self._on_registry_updated),
            self._hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._resubscribe, self._is_restored_input),
        ]

    @callback
    def _on_state_changed(self, event: Event[EventStateChangedData]) -> None:
        old, new = event.data["old_state"], event.data["new_state"]
        if not (old and new and old.state == new.state):
            row = self._row(self.references[event.data["entity_id"]], new)
            if self._filter_jitter(row) == row:
                self._queue(row)

    @callback
    def _on_registry_updated(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        if "old_entity_id" in event.data:
            self._resubscribe(event)

    @callback
    def _is_restored_input(self, data: er.EventEntityRegistryUpdatedData) -> bool:
        """Whether a deleted input was created again. A restored entity gets its old registry id, its reference."""
        if data["action"] != "create" or data["entity_id"] in self.references:
            return False
        entry = er.async_get(self._hass).async_get(data["entity_id"])
        return entry is not None and entry.id in self._all_references

    @callback
    def _resubscribe(self, _event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        self.close()
        self._subscribe()

    def _row(self, reference: str, state: State | None) -> JournalRow:
        if state is None:
            return JournalRow(now(), reference, STATE_UNAVAILABLE)
        unit = str(state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or "")
        return JournalRow(state.last_changed_timestamp, reference, state.state, self._automations.caused(state), unit)

    def _queue(self, row: JournalRow) -> None:
        if len(self._rows) >= _MAX_QUEUED_ROWS:  # `take` is not being called, so keep only each input's last row
            self._rows = [*{queued.reference: queued for queued in self._rows}.values()]
        self._rows.append(row)
        self._on_row(row.time)
