"""The whole engine behind one object, the same for `recognize` and for Home Assistant."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import tzinfo
from itertools import islice

import numpy as np
from mashumaro import DataClassDictMixin
from threadpoolctl import ThreadpoolController

from .episodes import Episodes, Event
from .evidence import chance
from .features import GAP, TIME, Floats
from .inputs import Reading
from .live import LiveNetwork
from .manifest import CERTAIN
from .model_file import Model
from .pauses import under_way
from .places import place_of
from .recent import Recent, RecentSteps
from .runtime import Runtime, best_runtime
from .settler import Settler
from .steps import Moment, Progress, Stepper
from .streams import Streams
from .sure_signs import Showing, SignReader
from .views import View, steps_per_batch


@dataclass(frozen=True)
class Memory(DataClassDictMixin):
    """All that a recognizer has gathered from readings, for the same model to carry on from."""

    progress: Progress
    traces: list[list[float]]
    touched: list[int]
    network: dict[str, list[list[float]]]
    recent: RecentSteps
    showings: list[Showing]


class Recognizer:
    """`episodes` are the live view, and `settler.episodes` the settled one unless `settling` is false."""

    def __init__(self, model: Model, zone: tzinfo, runtime: Runtime | None = None, *, settling: bool = True) -> None:
        self._manifest = manifest = model.manifest
        self._streams = streams = Streams(manifest.inputs)
        self._stepper = Stepper(manifest.inputs, manifest.features, zone)
        self._signs = SignReader(manifest.signs, manifest.entity_ids)
        self._traces = self._stepper.traces
        self.runtime = runtime or best_runtime()
        self._network = LiveNetwork(model.live.load(self.runtime), streams)
        self.episodes = Episodes(manifest.activities, lambda activity: place_of(activity, self._traces, streams))
        self._recent = Recent(manifest, model.settled.load(self.runtime), model.crf)
        self.settler = Settler(manifest.activities, self._recent, streams, deciding=settling)
        self._threads = ThreadpoolController().select(user_api="blas")
        # At the last step, the chance that each activity is active.
        self.chances: dict[str, float] = {}
        # For a caller that wants every step's: it is told times [steps] and those chances [steps, activities].
        self.watcher: Callable[[Floats, Floats], None] | None = None

    @property
    def next_time(self) -> float:
        """With no further reading, `run` has nothing to do until `until` is past this."""
        return min(self._stepper.progress.next_step, self.episodes.next_deadline, self.settler.next_time)

    def use_units(self, units: Mapping[int, str]) -> None:
        """Say in which units the numbered inputs report from now on."""
        inputs = self._stepper.inputs
        for number in units.keys() & range(len(inputs)):
            inputs[number] = replace(inputs[number], unit=units[number])

    def run(self, readings: Iterable[Reading], until: float) -> list[Event]:
        """Take readings in order of time, none after `until`, and give the live events before `until`."""
        steps = self._steps(readings, until)
        with self._threads.limit(limits=1):  # the matrices are small, so further threads would only spin
            while batch := list(islice(steps, steps_per_batch(len(self._traces)))):
                moments, traces = zip(*batch, strict=True)
                self._step(View(np.array(traces), np.array(moments)))
                self.settler.settle(moments[-1][TIME])
            self.settler.settle(until)
        self.episodes.expire(until)
        return self.episodes.take_events()

    def start(self, activity: str, time: float, duration: float) -> list[Event]:
        """A person says that the activity is going on."""
        self.episodes.start(activity, time, duration)
        self._stepper.step_at(time + duration + 1)
        return self._corrected(time)

    def stop(self, activity: str, time: float) -> list[Event]:
        self.episodes.stop(activity, time)
        return self._corrected(time)

    def step_at(self, time: float) -> None:
        self._stepper.step_at(time)

    def remember(self) -> Memory:
        stepper, state = self._stepper, {name: values.tolist() for name, values in self._network.state.items()}
        traces, recent = stepper.traces.tolist(), self._recent.remember()
        return Memory(stepper.progress, traces, [*stepper.touched], state, recent, self._signs.showings)

    def recall(self, memory: Memory) -> None:
        self._stepper.progress = memory.progress
        self._stepper.traces[:] = memory.traces
        self._stepper.touched = {*memory.touched}
        self._network.state = {name: np.array(values, np.float32) for name, values in memory.network.items()}
        self._recent.recall(memory.recent)
        self._signs.showings = memory.showings

    def _corrected(self, time: float) -> list[Event]:
        self._stepper.step_at(time)  # the settled view hears of it through a step
        return self.episodes.take_events()

    def _steps(self, readings: Iterable[Reading], until: float) -> Iterator[tuple[Moment, Floats]]:
        for moment in self._stepper.run(self._past_signs(readings), until):
            self._recent.trail.add(moment, self._stepper)
            yield moment, self._stepper.traces.copy()

    def _past_signs(self, readings: Iterable[Reading]) -> Iterator[Reading]:
        """Lets the sure signs see each reading, and passes on those of inputs."""
        inputs = len(self._stepper.inputs)
        for reading in readings:
            for time in self._signs.read(reading):
                self._stepper.step_at(time)
            if reading.input < inputs:
                yield reading

    def _step(self, view: View) -> None:
        logits = self._manifest.by_activity(self._network.run(view.features(self._manifest.features)))
        episodes, times = self.episodes, view.moments[:, [TIME, GAP]].tolist()
        sure = [[one in shown for one in episodes.activities] for shown in (self._signs.sure_at(t) for t, _ in times)]
        chances = chance(np.where(np.array(sure, bool)[:, None], CERTAIN, logits)).tolist()
        for step, (time, gap) in enumerate(times):
            episodes.expire(time)  # first, so that a start is placed alike however the steps are batched
            self._traces = view.traces[step]
            said = [word or shown for word, shown in zip(episodes.said(time), sure[step], strict=True)]
            self._recent.note(logits[step], said)
            episodes.observe(time, chances[step][0], under_way(episodes, self._recent, time, gap, *chances[step]))
        if self.watcher:
            self.watcher(view.moments[:, TIME], np.array(chances, np.float32)[:, 0])
        self.chances = dict(zip(self.episodes.activities, chances[-1][0], strict=True))
