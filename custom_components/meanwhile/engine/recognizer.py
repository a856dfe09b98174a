"""The live view: inputs, features, network, adapters, decoder, episodes. The command and Home Assistant run it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import tzinfo
from itertools import batched
from typing import NamedTuple

import numpy as np
from mashumaro import DataClassDictMixin

from .core.arrays import Floats, sigmoid
from .core.blas import single_threaded_blas
from .core.times import LONG_AGO
from .decoding.bilstm_crf import BiLstmCrf
from .decoding.context_buffer import BufferState, ContextBuffer
from .decoding.decoder import Decoder, Prediction
from .decoding.decoder_state import DecoderState
from .decoding.episodes import EpisodeEvent, Episodes
from .decoding.localization import area_of
from .features.channel_state import CHANGED_AT
from .features.step_context import StepContext
from .features.steps import StepperState
from .features.windows import Window, batch_size
from .inputs.input import MAX_DROPOUT_S, Reading
from .inputs.sure_signs import SignMatcher, SignState
from .model.manifest import CERTAIN
from .model.model_file import Model
from .networks.sync_lstm import SyncLstmRunner
from .tflite.runtime import Runtime, best_runtime


@dataclass(frozen=True)
class RecognizerState(DataClassDictMixin):
    """The state of every stage before the decoder. It fits only the same model, and a replay can rebuild it."""

    stepper: StepperState
    channel_states: list[list[float]]
    dirty: list[int]
    signs: list[SignState]
    network: dict[str, list[list[float]]]
    buffer: BufferState


class _Step(NamedTuple):
    """The inputs as of one step."""

    context: StepContext
    states: Floats  # [channels, state columns]
    dirty: Collection[int]  # the channels whose states changed
    silent_from: float  # when a gap begins, if no input reports again
    sure: Collection[str]  # the activities whose sure sign matches


class Recognizer:
    """`buffer` grows with each step. The caller hands it to a `Smoother` for the settled view, and trims it."""

    def __init__(self, model: Model, zone: tzinfo, runtime: Runtime | None = None) -> None:
        runtime = runtime or best_runtime()
        manifest = model.manifest
        self._activities = [activity.id for activity in manifest.activities]
        self._signs = SignMatcher(manifest.signs, manifest.keys)
        self._stepper = manifest.stepper(zone)
        self._network = SyncLstmRunner(model.live.load(runtime), manifest.streams)
        self.buffer = ContextBuffer(manifest)
        self._bilstm_crf = BiLstmCrf(model, runtime)
        self._episodes = Episodes(lambda activity: area_of(activity, self._changed_at, self._manifest))
        self._load_adapters_and_decoder(model)
        # As of the last step: when each channel changed, and each activity's P(active).
        self._changed_at = self._stepper.channel_states[:, CHANGED_AT].copy()
        self._active: list[float] = []

    def use_adapters(self, model: Model) -> None:
        """Continue with a model that differs only in its adapters, and in the thresholds and areas that they bring.

        Nothing needs a warm-up, and no episode changes before the next step.
        """
        state = self.save_decoder()
        self._load_adapters_and_decoder(model)
        self._bilstm_crf.use_adapters(model)
        self.restore_decoder(state, state.time)

    def run(self, readings: Iterable[Reading], until: float) -> list[EpisodeEvent]:
        """Take readings in order of time, none after `until`, and return the events before `until`."""
        with single_threaded_blas():
            for prediction in self.predict(readings, until):
                self.decode(prediction)
        return self.events_before(until)

    def predict(self, readings: Iterable[Reading], until: float) -> Iterator[Prediction]:
        """Inputs, features, network and adapters. Decode each prediction before taking the next.

        Live, a batch is one step. In a replay, larger batches spare NumPy's overhead per call.
        """
        manifest = self._manifest
        for steps in batched(self._steps(readings, until), batch_size(len(self._changed_at)), strict=False):
            window = Window(np.array([step.states for step in steps]), np.array([step.context for step in steps]))
            features = window.features(manifest.features)
            logits = manifest.by_activity(self._network.run(features))
            yield from map(self._prediction, steps, logits, self._adapters.run(features, logits), strict=True)

    def decode(self, prediction: Prediction) -> None:
        """Decoder and episodes."""
        self._episodes.apply(self._decoder.step(prediction))

    def events_before(self, until: float) -> list[EpisodeEvent]:
        """The new events, including those that fall due between the last step and `until`."""
        self._episodes.apply(self._decoder.advance(until))
        return self._episodes.take_events()

    def needs_bilstm(self, prediction: Prediction) -> bool:
        """Whether `decode` will run the BiLSTM-SCCRF, which takes as long as dozens of steps."""
        return self._decoder.needs_pause_model(prediction)

    @property
    def next_time(self) -> float:
        """With no further reading, `run` has nothing to do until this time."""
        return min(self._stepper.state.next_step, self._decoder.next_time)

    @property
    def probabilities(self) -> dict[str, float]:
        """Each activity's P(active) at the last step."""
        return dict(zip(self._activities, self._active, strict=False))

    @property
    def in_gap(self) -> bool:
        """Whether every input had been unavailable for over MAX_DROPOUT_S at the last step."""
        return self._stepper.silent_from <= self._stepper.state.last_step > LONG_AGO

    @property
    def unreadable(self) -> Mapping[int, str]:
        """By input, the first state that could not be encoded and so counted as `unavailable`."""
        return self._stepper.unreadable

    def force_start(self, activity: str, time: float, duration: float) -> list[EpisodeEvent]:
        self._episodes.apply(self._decoder.force_start(activity, time, duration))
        for edge in (time, time + duration + 1):  # the settled view learns of an override through the steps
            self.step_at(edge)
        return self._episodes.take_events()

    def force_stop(self, activity: str, time: float) -> list[EpisodeEvent]:
        self._episodes.apply(self._decoder.force_stop(activity, time))
        self.step_at(time)
        return self._episodes.take_events()

    def step_at(self, time: float) -> None:
        self._stepper.step_at(time)

    def mark_gap(self, start: float, noticed: float) -> None:
        """End the episodes of both views at the start of a gap."""
        self._end_at_gap(start, noticed, self._signs.sure_at(noticed))

    def use_zone(self, zone: tzinfo) -> None:
        self._stepper.zone = zone

    def set_clock(self, was: float, now: float) -> None:
        """The clock jumped, and no time passed. Episodes continue, and the buffer starts empty."""
        seconds = round(now - was)
        self.restore_decoder(self.save_decoder().shifted(seconds), now)
        self._stepper.shift(seconds)
        self._signs.shift(seconds)
        self.buffer = ContextBuffer(self._manifest)

    def save_decoder(self) -> DecoderState:
        return self._decoder.save(self._episodes.current)

    def restore_decoder(self, state: DecoderState, now: float) -> None:
        """Continue episodes, which may be another model's. Steps up to the state's time then only warm up."""
        self._episodes.current = dict(state.episodes)
        self._episodes.apply(self._decoder.restore(state, now))

    def save(self, without: Collection[str] = ()) -> RecognizerState:
        """The logits of the activities in `without` are left out."""
        stepper, network = self._stepper, {name: values.tolist() for name, values in self._network.state.items()}
        channels, buffer = stepper.channel_states.tolist(), self.buffer.save(without)
        return RecognizerState(stepper.state, channels, [*stepper.dirty], self._signs.states, network, buffer)

    def restore(self, state: RecognizerState) -> None:
        stepper = self._stepper
        stepper.state, stepper.channel_states[:], stepper.dirty = state.stepper, state.channel_states, {*state.dirty}
        self._changed_at = stepper.channel_states[:, CHANGED_AT].copy()
        self._signs.states = state.signs
        self._network.state = {name: np.array(values, np.float32) for name, values in state.network.items()}
        self.buffer.restore(state.buffer)

    def _load_adapters_and_decoder(self, model: Model) -> None:
        self._manifest, self._adapters = model.manifest, model.load_adapters()
        self._stepper.steps_on_extras = bool(model.adapters)
        self._decoder = Decoder(
            model.manifest.activities, model.manifest.decoder, lambda: self._bilstm_crf.not_idle(self.buffer)
        )

    def _steps(self, readings: Iterable[Reading], until: float) -> Iterator[_Step]:
        stepper = self._stepper
        for context in stepper.run(self._match_signs(readings), until):
            sure = self._signs.sure_at(context.time)
            yield _Step(context, stepper.channel_states.copy(), stepper.take_dirty(), stepper.silent_from, sure)

    def _prediction(self, step: _Step, base_logits: Floats, logits: Floats) -> Prediction:
        """Combine a step's logits [2, activities] with what is known for certain, and record the step."""
        (time, interval, *_), silent_from = step.context, step.silent_from
        self._episodes.apply(self._decoder.advance(time))  # first, so that a start gets its area from the step before
        if time - interval < silent_from <= time:
            self._end_at_gap(silent_from - MAX_DROPOUT_S, time, step.sure)
        self._changed_at = step.states[:, CHANGED_AT]
        known = dict.fromkeys(step.sure, True) | self._decoder.overrides_at(time)
        if silent_from <= time:  # the networks would mistake a gap for a very quiet home
            base_logits[...] = logits[...] = -CERTAIN
            known = dict.fromkeys(self._activities, False) | known
        self.buffer.add(step.context, step.states, step.dirty, base_logits, known)
        if step.sure:
            logits[:, [key in step.sure for key in self._activities]] = CERTAIN
        self._active, under_way = sigmoid(logits).tolist()
        dropout = silent_from - MAX_DROPOUT_S <= time < silent_from
        return Prediction(time, interval, self._active, under_way, step.sure, dropout)

    def _end_at_gap(self, start: float, noticed: float, sure: Collection[str]) -> None:
        self._episodes.apply(self._decoder.end_at_gap(start, noticed, sure))
        self.buffer.gaps.append((start, noticed))

    def _match_signs(self, readings: Iterable[Reading]) -> Iterator[Reading]:
        """Show every reading to the sure signs, and pass on those of the model's inputs."""
        inputs = len(self._stepper.inputs)
        for reading in readings:
            for time in self._signs.read(reading):
                self.step_at(time)
            if reading.input < inputs:
                yield reading
