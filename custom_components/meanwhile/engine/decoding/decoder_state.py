"""What the live view or the settled view saves, to continue after a restart or with another model."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from mashumaro import DataClassDictMixin, field_options
from mashumaro.config import BaseConfig

from ..core.times import LONG_AGO, shifted
from .episodes import Episode
from .hysteresis import Evidence
from .states import Transition


@dataclass(frozen=True)
class Override(DataClassDictMixin):
    """A user's `start` or `stop`. It outranks the model until `until`."""

    active: bool
    since: float
    until: float


@dataclass(frozen=True)
class DecoderState(DataClassDictMixin):
    """`time` is that of the last step decoded. The dictionaries are by activity. The aliases are the stored keys."""

    time: float = LONG_AGO
    episodes: dict[str, Episode] = field(default_factory=dict)
    overrides: dict[str, Override] = field(default_factory=dict, metadata=field_options(alias="holds"))
    evidence: dict[str, Evidence] = field(default_factory=dict, metadata=field_options(alias="leanings"))

    class Config(BaseConfig):
        serialize_by_alias = True

    @property
    def last_transitions(self) -> list[Transition]:
        return [Transition(episode.since, episode.activity, episode.state) for episode in self.episodes.values()]

    def without(self, activities: Collection[str]) -> DecoderState:
        return DecoderState(
            self.time,
            {key: one.without(activities) for key, one in self.episodes.items() if key not in activities},
            {key: one for key, one in self.overrides.items() if key not in activities},
            {key: one for key, one in self.evidence.items() if key not in activities},
        )

    def shifted(self, seconds: int) -> DecoderState:
        """The same state with every time moved, after the clock has jumped."""

        def moved[Timed: (Episode, Override, Evidence)](one: Timed, *names: str) -> Timed:
            times: dict[str, Any] = {name: shifted(getattr(one, name), seconds) for name in names}
            return replace(one, **times)

        return DecoderState(
            shifted(self.time, seconds),
            {key: moved(one, "start", "since") for key, one in self.episodes.items()},
            {key: moved(one, "since", "until") for key, one in self.overrides.items()},
            {key: moved(one, "time", "due") for key, one in self.evidence.items()},
        )
