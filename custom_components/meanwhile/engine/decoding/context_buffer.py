"""The recent steps with the sync-LSTM's logits before any adapter, which are the input of the BiLSTM-SCCRF."""

import copy
from array import array
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from mashumaro import DataClassDictMixin

from ..core.arrays import Floats
from ..features.step_context import StepContext
from ..features.step_log import StepLog
from ..model.decoder_settings import CONTEXT_STEPS
from ..model.manifest import CERTAIN, Manifest

_CONTEXT_S = 960


@dataclass(frozen=True)
class BufferState(DataClassDictMixin):
    contexts: bytes
    updates: bytes
    logits: bytes
    known: bytes
    gaps: list[tuple[float, float]]


class ContextBuffer:
    """`gaps` has the start of each gap, and the time at which it was noticed."""

    def __init__(self, manifest: Manifest) -> None:
        self._activities = [activity.id for activity in manifest.activities]
        self.log = StepLog(manifest.features)
        self.gaps: list[tuple[float, float]] = []
        self._logits, self._known = array("f"), array("b")

    def add(
        self, context: StepContext, states: Floats, dirty: Collection[int], logits: Floats, known: Mapping[str, bool]
    ) -> None:
        """`logits` is [2, activities]. `known` says of some activities for certain whether they are active."""
        self.log.add(context, states, dirty)
        self._logits.frombytes(logits.tobytes())
        self._known.fromlist([2 * known[key] - 1 if key in known else 0 for key in self._activities])

    def logits(self, first: int, end: int) -> Floats:
        """[steps, 2, activities]"""
        width = 2 * len(self._activities)
        return np.array(self._logits[first * width : end * width]).reshape(end - first, 2, -1)

    def known(self, first: int, end: int) -> Floats:
        """[steps, activities]: 1 for certainly active, -1 for certainly not, and 0 for unknown."""
        width = len(self._activities)
        return np.array(self._known[first * width : end * width], float).reshape(end - first, -1)

    def context_start(self, time: float) -> int:
        """The first step that the BiLSTM needs in order to decide the steps from `time` on."""
        times = self.log.times
        return max(int(min(times.searchsorted(time - _CONTEXT_S), times.searchsorted(time) - CONTEXT_STEPS)), 0)

    def trim(self, decided_until: float) -> None:
        """Drop all that is not needed to decide the later steps."""
        self.gaps = [(start, noticed) for start, noticed in self.gaps if noticed > decided_until]
        if first := self.context_start(decided_until):
            self.log = self.log.part(first, len(self.log))
            del self._logits[: first * 2 * len(self._activities)]
            del self._known[: first * len(self._activities)]

    def copy(self) -> ContextBuffer:
        """An independent copy, which another thread can read while this one grows."""
        return copy.deepcopy(self)

    def save(self, without: Collection[str]) -> BufferState:
        """The activities in `without` are saved as never active."""
        hidden = [key in without for key in self._activities]
        logits, known = (
            np.array(self._logits).reshape(-1, 2, len(hidden)),
            np.array(self._known).reshape(-1, len(hidden)),
        )
        logits[..., hidden], known[..., hidden] = -CERTAIN, 0
        log = self.log
        return BufferState(
            log.contexts.tobytes(), log.updates.tobytes(), logits.tobytes(), known.tobytes(), [*self.gaps]
        )

    def restore(self, state: BufferState) -> None:
        self.log = StepLog(self.log.settings, array("d", state.contexts), array("d", state.updates))
        self._logits, self._known, self.gaps = array("f", state.logits), array("b", state.known), [*state.gaps]
        if not len(self._logits) == 2 * len(self._known) == 2 * len(self.log) * len(self._activities):
            raise ValueError("the saved steps are damaged")
