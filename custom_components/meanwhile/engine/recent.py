"""The last hour or so of steps, with what the live view had at each, for the BiLSTM-SCCRF to look over."""

from array import array
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from mashumaro import DataClassDictMixin

from . import crf
from .evidence import RULED_OUT, field_of
from .features import Floats
from .hindsight import look_over
from .manifest import CERTAIN, Manifest
from .runtime import Network
from .steps import Moment, Stepper
from .trail import Replay, Trail


@dataclass(frozen=True)
class RecentSteps(DataClassDictMixin):
    """The trail's two tables, and the notes."""

    moments: bytes
    rewrites: bytes
    notes: bytes


class Recent:
    def __init__(self, manifest: Manifest, network: Network, weights: crf.Weights) -> None:
        self._manifest, self._network, self._weights = manifest, network, weights
        self.trail = Trail(manifest.features)
        # For each step and activity: the two live logits, and a person's word or a sure sign as 1, -1 or 0.
        self._notes = array("f")
        self._width = 3 * len(manifest.activities)

    def note(self, moment: Moment, stepper: Stepper, logits: Floats, said: Sequence[int]) -> None:
        self.trail.add(moment, stepper)
        self._notes.frombytes(logits.tobytes())
        self._notes.fromlist([*said])

    def forget(self, steps: int) -> None:
        del self._notes[: steps * self._width]
        self.trail = self.trail.part(steps, len(self.trail))

    def clear(self) -> None:
        self.trail, self._notes = Trail(self.trail.settings), array("f")

    def look_over(
        self, first: int, end: int, horizon: float, decided: Mapping[int, Sequence[int]]
    ) -> tuple[Replay, Floats]:
        """Some steps, and beliefs [steps, activities, state] about them. `decided` is like a person's word, by step."""
        replay = self.trail.part(first, end).replay()
        notes = np.array(self._notes[first * self._width : end * self._width]).reshape(end - first, 3, -1)
        for step, word in decided.items():
            notes[step - first, 2] = word
        hindsight = look_over(self._network, replay, np.arange(end - first), horizon)
        hindsight = hindsight._replace(logits=self._manifest.by_activity(hindsight.logits))
        field = field_of(replay.moments, notes[:, :2], hindsight, self._manifest.activities)
        field.known[..., crf.ACTIVE] -= RULED_OUT * notes[:, 2]
        return replay, crf.infer(field, self._weights).nodes

    def remember(self, without: Collection[str]) -> RecentSteps:
        notes = np.array(self._notes, np.float32).reshape(-1, 3, len(self._manifest.activities))
        left_out = [activity.id in without for activity in self._manifest.activities]
        notes[:, :2, left_out], notes[:, 2, left_out] = -CERTAIN, 0
        return RecentSteps(self.trail.moments.tobytes(), self.trail.rewrites.tobytes(), notes.tobytes())

    def recall(self, steps: RecentSteps) -> None:
        self.trail = Trail(self.trail.settings, array("d", steps.moments), array("d", steps.rewrites))
        self._notes = array("f", steps.notes)
