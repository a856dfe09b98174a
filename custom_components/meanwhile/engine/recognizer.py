"""The whole engine behind one object, the same for `recognize` and for Home Assistant."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import tzinfo

import numpy as np
from mashumaro import DataClassDictMixin
from threadpoolctl import ThreadpoolController

from .episodes import Episodes, Event
from .evidence import chance
from .features import LONG_AGO, MOMENT_COLUMNS, Floats, plan_channel_features, plan_moment_features
from .inputs import Reading
from .live import LiveNetwork
from .manifest import CERTAIN
from .model_file import Model
from .pauses import review, still_under_way, to_review
from .places import place_of
from .plan import Plan
from .recent import Recent, RecentSteps
from .runtime import Runtime, best_runtime
from .settler import Settler
from .steps import GRACE, Moment, Progress, Stepper
from .streams import Streams
from .sure_signs import Showing, SignReader

# With more areas BLAS would share out a step among threads, and with more channels a step is not quick.
_SMALL_AREAS, _SMALL_CHANNELS = 12, 96
_QUICK_STEPS = 2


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
        # The last step's traces and moment, and the plan that makes its features of them.
        self._traces, self._moment, self._plan = self._stepper.traces.copy(), np.zeros((1, MOMENT_COLUMNS)), Plan()
        channel_features = plan_channel_features(self._plan, self._traces[None], self._moment, manifest.features)
        self._moment_features = plan_moment_features(self._plan, self._moment)
        self.runtime = runtime or best_runtime()
        self._network = LiveNetwork(model.live.load(self.runtime), streams)
        self._areas = streams.plan_pooling(self._plan, channel_features, self._network.embedding)[0]
        self.episodes = Episodes(manifest.activities, lambda activity: place_of(activity, self._traces, streams))
        self._recent = Recent(manifest, model.settled.load(self.runtime), model.crf)
        self.settler = Settler(manifest.activities, self._recent, streams, deciding=settling)
        self._threads = ThreadpoolController().select(user_api="blas")
        self._small = len(streams.areas) <= _SMALL_AREAS and len(self._traces) <= _SMALL_CHANNELS
        self._work: Iterator[bool] = iter(())
        self._chances: list[float] = []
        # For a caller that wants every step's: it is told the time, and the chance that each activity is active.
        self.watcher: Callable[[float, list[float]], None] | None = None

    @property
    def chances(self) -> dict[str, float]:
        """At the last step, the chance that each activity is active."""
        return dict(zip(self.episodes.activities, self._chances, strict=False))

    @property
    def blind(self) -> bool:
        """Whether no input has said anything since before the last step."""
        return self._stepper.silent_from <= self._stepper.progress.last_step > LONG_AGO

    @property
    def unreadable(self) -> Mapping[int, str]:
        """By input, the first state that could not be read, and so was taken as `unavailable`."""
        return self._stepper.unreadable

    @property
    def next_time(self) -> float:
        """With no further reading, `run` has nothing to do until `until` is past this."""
        return min(self._stepper.progress.next_step, self.episodes.next_deadline, self.settler.next_time)

    def use_units(self, units: Mapping[int, str]) -> None:
        """Say in which units the numbered inputs report from now on."""
        inputs = self._stepper.inputs
        for number, unit in units.items():
            if number < len(inputs) and unit != inputs[number].unit:
                inputs[number] = replace(inputs[number], unit=unit)

    def use_zone(self, zone: tzinfo) -> None:
        self._stepper.zone = zone

    def run(self, readings: Iterable[Reading], until: float) -> list[Event]:
        """Take readings in order of time, none after `until`, and give the live events before `until`."""
        self._work = self._steps(readings, until)
        return self.finish()

    def begin(self, readings: Iterable[Reading], until: float) -> list[Event] | None:
        """As `run`, but it stops short of anything slow. It then gives None, and `finish` must come next."""
        self._work = self._steps(readings, until)
        return self.episodes.take_events() if self._small and not next(self._work, False) else None

    def finish(self) -> list[Event]:
        with self._threads.limit(limits=1):  # the matrices are small, so further threads would only spin
            for _ in self._work:
                pass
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

    def set_clock(self, was: float, now: float) -> None:
        """The clock jumped, and no time passed. The live view goes on as it was, and the settled view begins anew."""
        self.settler.finish(was)
        self.settler.episodes.start_over(was, now)
        self._recent.clear()
        seconds = round(now - was)
        self.episodes.standing = self.episodes.standing.shifted(seconds)
        self._stepper.shift(seconds)
        self._signs.shift(seconds)

    def break_off(self, start: float, time: float) -> None:
        """By `time` it is clear that a gap began at `start`. Episodes end there, unless a person or a sign vouches."""
        episodes, settled = self.episodes, self.settler.episodes
        if time > episodes.standing.time:
            held = {key for key, word in zip(episodes.activities, episodes.said(time), strict=True) if word > 0}
            episodes.break_off(start, but=held | self._signs.sure_at(time))
        if time > settled.standing.time:
            self.settler.finish(start)
            settled.start_over(max(start, settled.standing.time), time - 0.5)

    def remember(self, without: Collection[str] = ()) -> Memory:
        """It holds nothing of what the networks made of the activities in `without`."""
        stepper, state = self._stepper, {name: values.tolist() for name, values in self._network.state.items()}
        traces, recent = stepper.traces.tolist(), self._recent.remember(without)
        return Memory(stepper.progress, traces, [*stepper.touched], state, recent, self._signs.showings)

    def recall(self, memory: Memory) -> None:
        self._stepper.progress = memory.progress
        self._stepper.traces[:] = self._traces[:] = memory.traces
        self._stepper.touched = {*memory.touched}
        self._network.state = {name: np.array(values, np.float32) for name, values in memory.network.items()}
        self._recent.recall(memory.recent)
        self._signs.showings = memory.showings

    def _corrected(self, time: float) -> list[Event]:
        self._stepper.step_at(time)  # the settled view hears of it through a step
        return self.episodes.take_events()

    def _steps(self, readings: Iterable[Reading], until: float) -> Iterator[bool]:
        """Yields before anything slow: the BiLSTM-SCCRF, or a backlog of steps."""
        episodes, settler = self.episodes, self.settler
        for count, moment in enumerate(self._stepper.run(self._past_signs(readings), until)):
            if count == _QUICK_STEPS:
                yield True
            time, gap = moment[:2]
            episodes.expire(time)  # first, so that a start is placed by the step before it
            silent_from = self._stepper.silent_from
            if time - gap < silent_from <= time:
                yield True
                self.break_off(silent_from - GRACE, time)
            active, live = self._look(moment, blind=silent_from <= time)
            if silent_from - GRACE <= time < silent_from:
                active, live = self._undecided(time)
            under_way = still_under_way(live)
            if asked := to_review(episodes, time, gap, active, under_way):
                yield True
                review(self._recent, time, asked, under_way)
            episodes.observe(time, active, under_way)
            if settler.next_time <= time:
                yield True
                settler.settle(time)
        if settler.next_time <= until:
            yield True
            settler.settle(until)
        episodes.expire(until)

    def _past_signs(self, readings: Iterable[Reading]) -> Iterator[Reading]:
        """Lets the sure signs see each reading, and passes on those of inputs."""
        inputs = len(self._stepper.inputs)
        for reading in readings:
            for time in self._signs.read(reading):
                self._stepper.step_at(time)
            if reading.input < inputs:
                yield reading

    def _look(self, moment: Moment, *, blind: bool) -> list[list[float]]:
        """For each activity, the chance that it is active, and then that its episode is under way."""
        time, self._moment[0] = moment[0], moment
        self._traces[...] = self._stepper.traces
        self._plan.run()
        logits = self._manifest.by_activity(self._network.step(self._areas, self._moment_features))[0]
        said = self.episodes.said(time)
        if blind:  # the networks would take it for a very quiet home
            logits[...] = -CERTAIN
        shown = self._heeding_signs(time, logits, said) if self._signs.signs else logits
        self._recent.note(moment, self._stepper, logits, [word or -1 for word in said] if blind else said)
        chances: list[list[float]] = chance(shown).tolist()
        self._chances = chances[0]
        if self.watcher:
            self.watcher(time, chances[0])
        return chances

    def _undecided(self, time: float) -> tuple[list[float], list[float]]:
        """While every input is unavailable and this may yet be a short dropout, only a sure sign changes anything."""
        sure, activities = self._signs.sure_at(time), self.episodes.activities.values()
        return [1.0 if one.id in sure else (one.on + one.off) / 2 for one in activities], [1.0] * len(activities)

    def _heeding_signs(self, time: float, logits: Floats, said: list[int]) -> Floats:
        """Logits [2, activities] with the sure signs' activities made certain. Those are added to `said` too."""
        sure, logits = self._signs.sure_at(time), logits.copy()
        for number, activity in enumerate(self.episodes.activities):
            if activity in sure:
                logits[:, number], said[number] = CERTAIN, said[number] or 1
        return logits
