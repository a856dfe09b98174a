"""The settled view: half an hour at a time is decided for good, once the half hour after it is known too."""

from array import array
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from mashumaro import DataClassDictMixin

from . import crf
from .episodes import Episodes, Event, Standing, State
from .evidence import RULED_OUT, field_of, runs_of
from .features import NEVER, Floats
from .hindsight import WINDOW, look_over
from .manifest import Manifest
from .places import place_of
from .runtime import Network
from .streams import Streams
from .trail import Replay, Trail

BLOCK = 1800
FINAL_AFTER = 2 * BLOCK
_CONTEXT = 960

# A stretch is where the chance of being active stays above the one and somewhere passes the other.
STRETCH_EDGE, STRETCH_PEAK = 0.4, 0.7
PAUSE_CHANCE = 0.3


@dataclass(frozen=True)
class Unsettled(DataClassDictMixin):
    """The trail's two tables, and the live notes, as bytes."""

    moments: bytes
    rewrites: bytes
    notes: bytes


class Settler:
    def __init__(self, manifest: Manifest, network: Network, weights: crf.Weights, streams: Streams) -> None:
        self._manifest, self._network, self._weights = manifest, network, weights
        self.trail = Trail(manifest.features)
        # For each step of the trail and each activity: the two live logits, and a person's word as 1, -1 or 0.
        self._notes = array("f")
        self._traces: Floats
        self.episodes = Episodes(manifest.activities, lambda activity: place_of(activity, self._traces, streams))

    def note(self, logits: Floats, said: Floats) -> None:
        """What the live view had at the steps just added to the trail: [steps, 2, activities], [steps, activities]."""
        self._notes.frombytes(np.concatenate([logits, said[:, None]], axis=1, dtype=np.float32).tobytes())

    @property
    def next_time(self) -> float:
        """When the earliest block that is still open can be settled."""
        waiting = self.trail.first_after(self.episodes.standing.time)
        return NEVER if waiting is None else waiting // BLOCK * BLOCK + FINAL_AFTER

    def settle(self, known_until: float) -> None:
        """Decide for good all that can be, given every step before `known_until`."""
        while (horizon := self.next_time) <= known_until:
            self._decide(self.episodes, horizon - BLOCK, horizon)
            first = min(self._context_start(self.trail.times, horizon - BLOCK), len(self.trail) - 1)
            del self._notes[: first * len(self._notes) // len(self.trail)]
            self.trail = self.trail.part(first, len(self.trail))

    def preview(self, now: float) -> list[Event]:
        """The rest of the timeline as it looks now. It may still change."""
        episodes = Episodes(self._manifest.activities, self.episodes.locate)
        episodes.standing = deepcopy(self.episodes.standing)
        self._decide(episodes, now, now)
        episodes.expire(now)
        return episodes.take_events()

    def finish(self, now: float) -> None:
        """Decide the rest for good, because another model takes over."""
        self._decide(self.episodes, now, now)

    def remember(self) -> Unsettled:
        return Unsettled(self.trail.moments.tobytes(), self.trail.rewrites.tobytes(), self._notes.tobytes())

    def recall(self, memory: Unsettled) -> None:
        self.trail = Trail(self._manifest.features, array("d", memory.moments), array("d", memory.rewrites))
        self._notes = array("f", memory.notes)

    def _context_start(self, times: Floats, start: float) -> int:
        return max(int(min(times.searchsorted(start - _CONTEXT), times.searchsorted(start) - WINDOW // 2)), 0)

    def _decide(self, episodes: Episodes, end: float, horizon: float) -> None:
        """Pass on the open steps before `end`, judged by the steps before `horizon`."""
        times = self.trail.times
        opened = int(times.searchsorted(episodes.standing.time, "right"))
        if opened >= (last := int(times.searchsorted(horizon))):
            return
        first = self._context_start(times, times[opened])
        replay = self.trail.part(first, last).replay()
        notes = np.array(self._notes).reshape(len(times), 3, -1)[first:last]
        beliefs = self._beliefs(replay, notes, horizon, opened - first, episodes.standing)
        active, under_way = decode(replay.times, beliefs, [a.max_pause for a in self._manifest.activities])
        steps = np.arange(opened - first, replay.times.searchsorted(end))
        turning = np.abs(np.diff(active + under_way, axis=0, prepend=0)).sum(1) > 0
        turning[steps[[0, -1]]] = True
        for step in steps[turning[steps]]:
            self._traces = replay.traces(step[None])[0]
            episodes.observe(float(replay.times[step]), active[step].tolist(), under_way[step].tolist())

    def _beliefs(self, replay: Replay, notes: Floats, horizon: float, settled: int, standing: Standing) -> Floats:
        activities = self._manifest.activities
        hindsight = look_over(self._network, replay, np.arange(len(notes)), horizon)
        field = field_of(replay.moments, notes[:, :2], hindsight, activities)
        said = notes[:, 2].copy()
        if settled:  # carry on from what was decided
            going = {activity for activity, episode in standing.episodes.items() if episode.state is State.ACTIVE}
            said[settled - 1] = [1 if activity.id in going else -1 for activity in activities]
        field.known[..., crf.ACTIVE] -= RULED_OUT * said
        return crf.infer(field, self._weights).nodes


def decode(times: Floats, beliefs: Floats, max_pauses: list[float]) -> tuple[Floats, Floats]:
    """Beliefs [steps, activities, state] to 0 or 1 for being active, and for being under way."""
    active, under_way = np.zeros((2, *beliefs.shape[:2]))
    for chain, max_pause in enumerate(max_pauses):
        chances, before = beliefs[:, chain, crf.ACTIVE], None
        for start, end in runs_of(chances > STRETCH_EDGE).tolist():
            if chances[start:end].max() < STRETCH_PEAK:
                continue
            active[start:end, chain] = under_way[start:end, chain] = 1
            if before is not None and times[start] - times[before] <= max_pause:
                under_way[before:start, chain] = 1 - beliefs[before:start, chain, crf.IDLE].mean() >= PAUSE_CHANCE
            before = end
    return active, under_way
