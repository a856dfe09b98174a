"""What the entities show, and the signals that tell them of a change."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from itertools import groupby

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType, SignalTypeFormat

from ..config.entry import ResolvedEntry
from ..const import DOMAIN, LOGGER
from ..engine.core.activities import Activity
from ..engine.decoding.episodes import Episode, EpisodeEvent
from ..engine.decoding.states import ActivityState

# Every entity's state may have changed; one activity's has; the counts may have.
SIGNAL_STATES: SignalType[()] = SignalType(f"{DOMAIN}_states")
SIGNAL_STATE: SignalTypeFormat[()] = SignalTypeFormat(f"{DOMAIN}_state_{{}}")
SIGNAL_COUNTS: SignalType[()] = SignalType(f"{DOMAIN}_counts")
SIGNAL_EVENT: SignalType[EpisodeEvent] = SignalType(f"{DOMAIN}_event")
SIGNAL_ACTIVITIES: SignalType[()] = SignalType(f"{DOMAIN}_activities")
SIGNAL_ADAPTERS: SignalType[()] = SignalType(f"{DOMAIN}_adapters")  # the same base model runs with other adapters
SIGNAL_TIMELINE: SignalType[()] = SignalType(f"{DOMAIN}_timeline")  # the settled view has changed


class Status(StrEnum):
    WARMING_UP = "warming_up"  # for the first time, so there is no state to show yet
    RUNNING = "running"
    NO_INPUTS = "no_inputs"  # every input has been unavailable for long enough to be a gap
    FAILED = "failed"  # recognition raised an error, or is stalled


class LiveState:
    """The coordinator writes it, and the entities read it. `episodes` and `probabilities` are by activity."""

    def __init__(self, hass: HomeAssistant, resolved: ResolvedEntry) -> None:
        self._hass = hass
        self._outgoing: set[str] = set()
        self.resolved = resolved
        self.status = Status.WARMING_UP
        self.episodes: dict[str, Episode] = {}
        self.probabilities: Mapping[str, float] = {}

    @property
    def activities(self) -> dict[str, Activity]:
        return self.resolved.activities

    @property
    def names(self) -> dict[str, str]:
        return self.resolved.names

    @property
    def added_activities(self) -> Collection[str]:
        return self.resolved.added_activities

    def has_activity(self, activity: str) -> bool:
        return activity in self.resolved.activities or activity in self._outgoing

    @callback
    def restore(self, episodes: Mapping[str, Episode]) -> None:
        """Show the saved episodes at once, so that a restart changes no entity."""
        self.episodes, self.status = dict(episodes), Status.RUNNING

    @callback
    def begin_model_change(self, resolved: ResolvedEntry) -> None:
        """New entities must exist before their first event, and old ones must stay available until their last."""
        self._outgoing, self.resolved = {*self.resolved.activities}, resolved
        self._send_activities()

    @callback
    def end_model_change(self) -> None:
        self._outgoing = set()
        self._send_activities()

    @callback
    def recover(self, episodes: Mapping[str, Episode]) -> None:
        """Event entities must be available before their next event, and no entity may return with a stale state."""
        LOGGER.info("Recognition is back")
        self.episodes = dict(episodes)
        self.set_status(Status.RUNNING)

    @callback
    def publish(self, events: Sequence[EpisodeEvent], probabilities: Mapping[str, float], *, in_gap: bool) -> None:
        """States are written before events, so that an automation on an event sees the states of that moment."""
        self.probabilities, before = probabilities, self.status
        if before is Status.WARMING_UP:
            self.status = Status.RUNNING  # silently, or an active entity would pass through idle
        for _, group in groupby(events, key=lambda event: event.time):
            self._publish_together([*group])
        if before is Status.WARMING_UP:
            async_dispatcher_send(self._hass, SIGNAL_STATES)
        if in_gap and before is not Status.NO_INPUTS:
            LOGGER.warning("Every input is unavailable, so no activity can be told")
        elif before is Status.NO_INPUTS and not in_gap:
            LOGGER.info("An input is back")
        self.set_status(Status.NO_INPUTS if in_gap else Status.RUNNING)

    @callback
    def set_status(self, status: Status) -> None:
        if status is not self.status:
            self.status = status
            async_dispatcher_send(self._hass, SIGNAL_STATES)

    def _publish_together(self, events: Sequence[EpisodeEvent]) -> None:
        for _, _, episode in events:
            self.episodes[episode.activity] = episode
            if episode.state is ActivityState.IDLE:
                del self.episodes[episode.activity]
        for event in events:
            async_dispatcher_send(self._hass, SIGNAL_STATE.format(event.episode.activity))
        async_dispatcher_send(self._hass, SIGNAL_COUNTS)
        for event in events:
            async_dispatcher_send(self._hass, SIGNAL_EVENT, event)

    def _send_activities(self) -> None:
        async_dispatcher_send(self._hass, SIGNAL_ACTIVITIES)
        async_dispatcher_send(self._hass, SIGNAL_STATES)
