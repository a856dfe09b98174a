"""What a model file says about itself."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from mashumaro import DataClassDictMixin

from . import limits
from .activities import Activity, default_max_pause
from .errors import MeanwhileError
from .features import FeatureSettings, Floats
from .inputs import Input
from .sure_signs import SureSign

CERTAIN = 20.0  # as a logit


@dataclass(frozen=True)
class Score(DataClassDictMixin):
    """How an activity fared on days that the network had not trained on. `f1` is over time, in percent.

    `accepted` is the percent of the activity's labelled time that is the model's own guesses, accepted as they were.
    """

    f1: float | None
    stretches: int
    found: int
    false_starts: int
    delay_s: float | None
    accepted: float | None = None


class Wishes(NamedTuple):
    """What a household adds to a model. `names` are those of further activities, by id; `max_pauses` are seconds."""

    names: Mapping[str, str]
    signs: Sequence[SureSign]
    max_pauses: Mapping[str, float]

    def activities(self, known: Iterable[Activity]) -> tuple[Activity, ...]:
        activities = {activity.id: activity for activity in known}
        for key, name in self.names.items():
            activities.setdefault(key, Activity(key, name, default_max_pause(key)))
        return tuple(replace(one, max_pause=self.max_pauses.get(key, one.max_pause)) for key, one in activities.items())


NO_WISHES = Wishes({}, (), {})


@dataclass(frozen=True)
class Manifest(DataClassDictMixin):
    """`outputs` are the ids of the activities that the networks give, in order. Others are known by `signs` alone."""

    activities: tuple[Activity, ...]
    inputs: tuple[Input, ...]
    outputs: tuple[str, ...]
    features: FeatureSettings = field(default_factory=FeatureSettings)
    scores: dict[str, Score] = field(default_factory=dict)
    signs: tuple[SureSign, ...] = ()
    taught: tuple[tuple[float, float], ...] = ()  # the reviewed periods that it learned from

    def __post_init__(self) -> None:
        limits.check_count("activities", max(len(self.activities), len(self.outputs)), limits.ACTIVITIES)
        limits.check_count("inputs", len(self.entity_ids), limits.INPUTS)
        limits.check_count("areas", len({source.area for source in self.inputs}), limits.AREAS)
        limits.check_count("inputs and states of enumerated inputs", self.channels, limits.CHANNELS)
        activities = [activity.id for activity in self.activities]
        for ids in (activities, [source.entity_id for source in self.inputs]):
            if not ids or len(set(ids)) < len(ids):
                raise MeanwhileError("a model needs activities and inputs, each named once")
        if any(sign.activity not in activities for sign in self.signs):
            raise MeanwhileError("a sure sign is of an activity that the model does not have")

    @property
    def channels(self) -> int:
        return sum(source.channels for source in self.inputs)

    @property
    def entity_ids(self) -> list[str]:
        """What readings are numbered by: the inputs, and then the further entities of sure signs."""
        return list(dict.fromkeys([*(one.entity_id for one in self.inputs), *(one.entity_id for one in self.signs)]))

    @cached_property
    def _columns(self) -> list[int]:
        return [self.outputs.index(one.id) if one.id in self.outputs else -1 for one in self.activities]

    def by_activity(self, logits: Floats) -> Floats:
        """A network's [steps, 2, outputs] as [steps, 2, activities]."""
        never = np.full((*logits.shape[:2], 1), -CERTAIN, logits.dtype)
        picked: Floats = np.concatenate([logits, never], axis=2).take(self._columns, axis=2)
        return picked
