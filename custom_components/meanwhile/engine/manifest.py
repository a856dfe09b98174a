"""What a model file says about itself."""

from dataclasses import dataclass, field

from mashumaro import DataClassDictMixin

from . import limits
from .activities import Activity
from .errors import MeanwhileError
from .features import FeatureSettings
from .inputs import Input


@dataclass(frozen=True)
class Score(DataClassDictMixin):
    """How an activity fared on days that the network had not trained on. `f1` is over time, in percent."""

    f1: float | None
    stretches: int
    found: int
    false_starts: int
    delay_s: float | None


@dataclass(frozen=True)
class Manifest(DataClassDictMixin):
    activities: tuple[Activity, ...]
    inputs: tuple[Input, ...]
    features: FeatureSettings = field(default_factory=FeatureSettings)
    scores: dict[str, Score] = field(default_factory=dict)

    def __post_init__(self) -> None:
        limits.check_count("activities", len(self.activities), limits.ACTIVITIES)
        limits.check_count("inputs", len(self.inputs), limits.INPUTS)
        limits.check_count("areas", len({source.area for source in self.inputs}), limits.AREAS)
        limits.check_count("inputs and states of enumerated inputs", self.channels, limits.CHANNELS)
        for ids in ([activity.id for activity in self.activities], [source.entity_id for source in self.inputs]):
            if not ids or len(set(ids)) < len(ids):
                raise MeanwhileError("a model needs activities and inputs, each named once")

    @property
    def channels(self) -> int:
        return sum(source.channels for source in self.inputs)
