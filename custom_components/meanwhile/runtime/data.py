"""The config entry's runtime data."""

from dataclasses import dataclass

from homeassistant.config_entries import ConfigEntry

from ..config.entry import ResolvedEntry
from ..engine.core.activities import Activity
from ..storage.journal import Journal
from ..storage.labels import LabelStore
from ..storage.timeline import Timeline
from .coordinator import Coordinator
from .learning.learner import Learner
from .live_state import LiveState
from .recording.journal_writer import JournalWriter
from .replays import Replays

type MeanwhileConfigEntry = ConfigEntry[MeanwhileData]


@dataclass(frozen=True)
class MeanwhileData:
    journal: Journal
    labels: LabelStore
    timeline: Timeline
    journal_writer: JournalWriter
    replays: Replays
    live: LiveState
    learner: Learner
    coordinator: Coordinator

    @property
    def resolved(self) -> ResolvedEntry:
        """The running model and its inputs."""
        return self.live.resolved

    @property
    def activities(self) -> dict[str, Activity]:
        return self.resolved.activities

    @property
    def names(self) -> dict[str, str]:
        return self.resolved.names
