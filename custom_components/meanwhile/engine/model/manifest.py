"""The model file's manifest: the model's activities, inputs and settings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import cached_property
from typing import NamedTuple

import numpy as np
from mashumaro import DataClassDictMixin

from ..core import limits
from ..core.activities import Activity, default_max_pause
from ..core.arrays import Floats, Indices
from ..core.errors import MeanwhileError
from ..features.settings import FeatureSettings
from ..features.steps import Stepper
from ..features.streams import Streams, owner_of
from ..inputs.input import Input
from ..inputs.roles import AREA_KINDS
from ..inputs.sure_signs import SureSign
from .decoder_settings import DecoderSettings

CERTAIN = 20.0  # as a logit


@dataclass(frozen=True)
class Score(DataClassDictMixin):
    """An activity's score on held-out days. `f1` is over time, in percent.

    `accepted` is the percentage of the labelled time that is the model's own guesses, accepted unchanged.
    """

    f1: float | None
    stretches: int
    found: int
    false_starts: int
    delay_s: float | None
    accepted: float | None = None


class UserOverrides(NamedTuple):
    """What a household adds to a model. `names` are those of added activities, by id. `max_pauses` are in seconds."""

    names: Mapping[str, str]
    signs: Sequence[SureSign]
    max_pauses: Mapping[str, float]

    def activities(self, known: Iterable[Activity]) -> tuple[Activity, ...]:
        activities = {activity.id: activity for activity in known}
        for key, name in self.names.items():
            activities.setdefault(key, Activity(key, name, default_max_pause(key)))
        return tuple(replace(one, max_pause=self.max_pauses.get(key, one.max_pause)) for key, one in activities.items())


NO_OVERRIDES = UserOverrides({}, (), {})


@dataclass(frozen=True)
class BeforeLearning(DataClassDictMixin):
    """What a model was before the device learned: how many adapters it had, its activities, and its `taught`."""

    adapters: int
    activities: tuple[Activity, ...]
    taught: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Manifest(DataClassDictMixin):
    """`outputs` names the activity of each of the networks' outputs, or has None for one that is not used.

    An activity with no output is recognised by adapters and sure signs alone. The networks read `inputs`. Adapters also
    read `extra_inputs`: those with no cue, or that the home got after training.
    """

    activities: tuple[Activity, ...]
    inputs: tuple[Input, ...]
    outputs: tuple[str | None, ...]
    features: FeatureSettings = field(default_factory=FeatureSettings)
    scores: dict[str, Score] = field(default_factory=dict)
    signs: tuple[SureSign, ...] = ()
    taught: tuple[tuple[float, float], ...] = ()  # the reviewed periods that the model was trained on
    area_kinds: tuple[str, ...] = AREA_KINDS  # the columns of the sync-LSTM's one-hot input
    decoder: DecoderSettings = field(default_factory=DecoderSettings)
    extra_inputs: tuple[Input, ...] = ()
    rough_activities: tuple[Activity, ...] = ()  # the starter's, with thresholds for homes that sense them only roughly
    before_learning: BeforeLearning | None = None  # lets `retrain` redo the device's learning without some days

    def __post_init__(self) -> None:
        limits.check_count("activities", max(len(self.activities), len(self.outputs)), limits.ACTIVITIES)
        limits.check_count("inputs", len(self.keys), limits.INPUTS)
        limits.check_count("areas", len({source.area for source in self.inputs}), limits.AREAS)
        if "person" in self.area_kinds:  # only then is each person a stream
            limits.check_count("people", len({owner_of(source) for source in self.inputs} - {""}), limits.PEOPLE)
        limits.check_count("kinds of area", len(self.area_kinds), limits.AREAS)
        limits.check_count("inputs and states of enumerated inputs", self.all_channels, limits.CHANNELS)
        activities = [activity.id for activity in self.activities]
        for ids in (activities, [source.key for source in self.all_inputs]):
            if not (ids and self.inputs) or len(set(ids)) < len(ids):
                raise MeanwhileError("a model needs activities and inputs, each named once")
        if any(sign.activity not in activities for sign in self.signs):
            raise MeanwhileError("a sure sign is of an activity that the model does not have")

    @property
    def channels(self) -> int:
        return sum(source.channels for source in self.inputs)

    @property
    def all_inputs(self) -> tuple[Input, ...]:
        return self.inputs + self.extra_inputs

    @property
    def all_channels(self) -> int:
        return sum(source.channels for source in self.all_inputs)

    @property
    def keys(self) -> list[str]:
        """The entities that `Reading.input` indexes: all inputs, and then those of sure signs that are no input."""
        return list(dict.fromkeys([*(one.key for one in self.all_inputs), *(one.key for one in self.signs)]))

    def with_inputs(self, all_inputs: Sequence[Input]) -> Manifest:
        """The same manifest with other keys, names or units for `all_inputs`."""
        count = len(self.inputs)
        return replace(self, inputs=(*all_inputs[:count],), extra_inputs=(*all_inputs[count:],))

    def stepper(self, zone: tzinfo) -> Stepper:
        return Stepper(self.inputs, self.features, zone, self.extra_inputs)

    @cached_property
    def streams(self) -> Streams:
        return Streams(self.inputs, self.area_kinds)

    @cached_property
    def _columns(self) -> tuple[Indices, Indices]:
        """Each activity's output, and the activities that have none."""
        columns = np.array([self.outputs.index(one.id) if one.id in self.outputs else -1 for one in self.activities])
        return columns, np.flatnonzero(columns < 0)

    def by_activity(self, logits: Floats) -> Floats:
        """[steps, 2, outputs] to [steps, 2, activities]. An activity with no output gets -CERTAIN."""
        columns, missing = self._columns
        picked = logits.take(columns, axis=2)
        if len(missing):
            picked[..., missing] = -CERTAIN
        return picked
