"""The whole engine behind one object, the same for `recognize` and for Home Assistant."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import tzinfo
from itertools import islice

import numpy as np
from mashumaro import DataClassDictMixin

from .activities import Activity
from .episodes import Episodes, Event
from .features import CHANGED_AT, TIME, Floats, channel_features, moment_features
from .inputs import Reading
from .model_file import Model
from .network import LiveNetwork
from .runtime import Runner, load_runner
from .steps import Progress, Stepper
from .streams import Streams

# Steps are featurised in batches of about this many traces, which fit a processor's cache.
_TRACES_PER_BATCH = 4096


@dataclass(frozen=True)
class Memory(DataClassDictMixin):
    """All that a recognizer has gathered from readings, for the same model to carry on from."""

    progress: Progress
    traces: list[list[float]]
    network: dict[str, list[list[float]]]


class Recognizer:
    def __init__(self, model: Model, zone: tzinfo, runner: Runner | None = None) -> None:
        self._manifest = manifest = model.manifest
        self._streams = Streams(manifest.inputs)
        self._stepper = Stepper(manifest.inputs, manifest.features, zone)
        self.runner = runner or load_runner(model.live_graph)
        self._network = LiveNetwork(self.runner, model.live_embedding, self._streams, manifest.units)
        self._traces = self._stepper.traces
        self.episodes = Episodes(manifest.activities, self._locate)
        # At the last step, the chance that each activity is active.
        self.chances: dict[str, float] = {}

    @property
    def next_time(self) -> float:
        """With no further reading, `run` has nothing to do until `until` is past this."""
        return min(self._stepper.progress.next_step, self.episodes.next_deadline)

    def use_units(self, units: Mapping[int, str]) -> None:
        """Say in which units the numbered inputs report from now on."""
        for number, unit in units.items():
            self._stepper.inputs[number] = self._manifest.inputs[number].in_unit(unit)

    def run(self, readings: Iterable[Reading], until: float) -> list[Event]:
        """Take readings in order of time, none after `until`, and give all that happened before `until`."""
        stepper = self._stepper
        steps = ((moment, stepper.traces.copy()) for moment in stepper.run(readings, until))
        while batch := list(islice(steps, _TRACES_PER_BATCH // len(stepper.traces) + 1)):
            moments, traces = zip(*batch, strict=True)
            self._step(np.array(moments), np.array(traces))
        self.episodes.expire(until)
        return self.episodes.take_events()

    def remember(self) -> Memory:
        state = {name: values.tolist() for name, values in self._network.state.items()}
        return Memory(self._stepper.progress, self._stepper.traces.tolist(), state)

    def recall(self, memory: Memory) -> None:
        self._stepper.progress = memory.progress
        self._stepper.traces[:] = memory.traces
        self._network.state = {name: np.array(values, np.float32) for name, values in memory.network.items()}

    def _step(self, moments: Floats, traces: Floats) -> None:
        features = channel_features(traces, moments, self._manifest.features)
        chances = self._network.run(features, moment_features(moments)).tolist()
        for time, self._traces, (active, under_way) in zip(moments[:, TIME].tolist(), traces, chances, strict=True):
            self.episodes.observe(time, active, under_way)
        self.chances = dict(zip(self.episodes.activities, chances[-1][0], strict=True))

    def _locate(self, activity: Activity) -> str | None:
        """Of the areas where the activity usually happens, the one that stirred last."""
        stirred = zip(self._traces[:, CHANGED_AT].tolist(), self._streams.channel_inputs, strict=True)
        return max(((at, source.area) for at, source in stirred if source.area in activity.areas), default=(0, None))[1]
