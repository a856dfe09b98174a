"""A compact record of steps, from which the channels' states at any step can be looked up."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..core.arrays import Floats, Indices
from ..core.times import NEVER
from ..inputs.input import Reading
from .channel_state import CHANGED_AT, LEVEL, SERIAL, SILENT_FROM, blank_states, changed_state, state_width
from .settings import FeatureSettings
from .step_context import CONTEXT_COLUMNS, TIME, StepContext
from .steps import Stepper

_STEP_BITS = 32  # a key is channel << _STEP_BITS | step
ALL_CHANNELS = slice(None)


@dataclass
class StepLog:
    """Stores a channel's state only when it changes, so it grows with the changes and not with steps x channels."""

    settings: FeatureSettings
    # Flat rows of a StepContext.
    contexts: array[float] = field(default_factory=lambda: array("d"))
    # Flat rows of a step's index, a channel's index, and the channel's state from that step on.
    updates: array[float] = field(default_factory=lambda: array("d"))

    @classmethod
    def of(cls, stepper: Stepper, readings: Iterable[Reading], until: float) -> StepLog:
        log = cls(stepper.settings)
        for context in stepper.run(readings, until):
            log.add(context, stepper.channel_states, stepper.take_dirty())
        return log

    def __len__(self) -> int:
        return len(self.contexts) // CONTEXT_COLUMNS

    @property
    def times(self) -> Floats:
        return np.array(self.contexts[TIME::CONTEXT_COLUMNS])

    def add(self, context: StepContext, states: Floats, dirty: Iterable[int]) -> None:
        """`states` is [channels, state columns], and `dirty` the channels that changed since the last step."""
        step = len(self)
        for channel in dirty if step else range(len(states)):
            self.updates.fromlist([step, channel, *states[channel].tolist()])
        self.contexts.fromlist([*context])

    def part(self, first: int, end: int) -> StepLog:
        """A copy of the steps from `first` up to `end`. There must be at least one."""
        rows = self._rows()
        before, during = np.split(rows, np.searchsorted(rows[:, 0], [first, end - 1], "right"))[:2]
        _, latest = np.unique(before[::-1, 1], return_index=True)
        kept = np.concatenate([before[::-1][latest], during])
        kept[:, 0] = np.maximum(kept[:, 0] - first, 0)
        contexts = self.contexts[first * CONTEXT_COLUMNS : end * CONTEXT_COLUMNS]
        return StepLog(self.settings, contexts, array("d", kept.tobytes()))

    def indexed(self) -> StepIndex:
        rows = self._rows()
        keys = rows[:, 1].astype(np.int64) << _STEP_BITS | rows[:, 0].astype(np.int64)
        order = np.argsort(keys)
        return StepIndex(
            self.settings, np.array(self.contexts).reshape(-1, CONTEXT_COLUMNS), keys[order], rows[order, 2:]
        )

    def _rows(self) -> Floats:
        return np.array(self.updates).reshape(-1, 2 + state_width(self.settings))


class StepIndex:
    """A step log that is sorted by channel and step, for random access."""

    def __init__(self, settings: FeatureSettings, contexts: Floats, keys: Indices, states: Floats) -> None:
        self.settings = settings
        self.contexts = contexts
        self.times: Floats = contexts[:, TIME].copy()
        self._keys = keys
        self._states = states
        self._channel_keys = np.unique(keys >> _STEP_BITS)[:, None] << _STEP_BITS
        self.channels = len(self._channel_keys)

    def channel_states(self, steps: Indices, channels: Indices | slice = ALL_CHANNELS) -> Floats:
        """[steps, channels, state columns]"""
        return self._states.take(self._rows(steps, channels), axis=0)

    def reversed_states(self, steps: Indices) -> Floats:
        """The channels' states if time ran backwards from the log's end. Times and serial numbers are negated."""
        return self._reversed.take(self._rows(steps), axis=0)

    def first_channels(self, count: int) -> StepIndex:
        """The same steps without the later channels."""
        if count == self.channels:
            return self
        end = self._keys.searchsorted(count << _STEP_BITS)
        return StepIndex(self.settings, self.contexts, self._keys[:end], self._states[:end])

    def only(self, steps: Indices) -> StepIndex:
        """A copy with just these steps, which must be in order. There must be at least one."""
        channels, numbers = self._keys >> _STEP_BITS, steps.searchsorted(self._keys & (2**_STEP_BITS - 1))
        keys = channels << _STEP_BITS | numbers
        kept = (np.diff(keys, append=-1) != 0) & (numbers < len(steps))  # the last update up to each step
        return StepIndex(self.settings, self.contexts[steps], keys[kept], self._states[kept])

    @property
    def arrays(self) -> tuple[Floats, Indices, Floats]:
        """What the constructor takes after the settings."""
        return self.contexts, self._keys, self._states

    def onsets(self, rest: float) -> Floats:
        """The sorted times at which a channel changed after more than `rest` seconds without a change."""
        changed_at = self._states[:, CHANGED_AT]
        return np.sort(changed_at[1:][(np.diff(changed_at) > rest) & (np.diff(self._keys >> _STEP_BITS) == 0)])

    def _rows(self, steps: Indices, channels: Indices | slice = ALL_CHANNELS) -> Indices:
        return np.searchsorted(self._keys, self._channel_keys[channels] | steps, "right").T - 1

    @cached_property
    def _reversed(self) -> Floats:
        blank = blank_states(1, self.settings)[0].tolist()
        blank[SILENT_FROM] = NEVER
        states, state, later, later_channel = array("d"), blank, blank, -1
        channels = (self._keys >> _STEP_BITS).tolist()
        for channel, row in zip(channels[::-1], self._states[::-1, :SILENT_FROM].tolist(), strict=True):
            if channel != later_channel or later[CHANGED_AT] < row[CHANGED_AT]:  # states are reset after a long gap
                state = [row[LEVEL], *blank[1:]]
            elif later[CHANGED_AT] != row[CHANGED_AT]:
                state = changed_state(state, row[LEVEL], -later[CHANGED_AT], -later[SERIAL], self.settings)
            states.extend(state)
            later, later_channel = row, channel
        return np.asarray(states).reshape(self._states.shape)[::-1].copy()
