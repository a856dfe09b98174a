"""Carries out a plan: replays its days, or reads them from the cache, and fits the adapters. It blocks for seconds."""

from dataclasses import replace

import numpy as np

from ...engine.learning.learn import learn
from ...engine.learning.replayed_days import Checkpoint, ReplayedDay, replay_day
from ...engine.model.model_file import check_runs
from ...engine.networks.adapter import LOGIT_LIMIT
from ...engine.replay import WARM_UP_S
from ...engine.tflite.runtime import best_runtime
from ...storage.day_cache import DayCache
from ...storage.journal import Journal
from ...storage.learned import Learned
from .plan import Plan, known_activities


def run_plan(plan: Plan, journal: Journal, cache: DayCache, checkpoint: Checkpoint) -> Learned | None:
    """Return None if there is nothing to learn."""
    days = _Days(plan, journal, cache, checkpoint)
    if not (adaptation := learn(plan.pupil, plan.labels, plan.days, days.load, checkpoint=checkpoint)):
        return None
    check_runs(adaptation.applied_to(plan.resolved.base), best_runtime())  # so that a fault cannot reach recognition
    return Learned(adaptation, plan.key, plan.resolved.layout, plan.labelled_days, plan.time)


class _Days:
    """Keeps only the logits of activities that the model knows, so that adding an activity needs no new replay."""

    def __init__(self, plan: Plan, journal: Journal, cache: DayCache, checkpoint: Checkpoint) -> None:
        self._plan, self._journal, self._cache, self._checkpoint = plan, journal, cache, checkpoint
        known = known_activities(plan.pupil)
        self._known_in_base = [activity.id in known for activity in plan.resolved.base.manifest.activities]
        self._known_in_pupil = [activity.id in known for activity in plan.pupil.manifest.activities]
        self._in_memory: dict[int, ReplayedDay | None] = {}  # today, and the days with nothing recorded

    def load(self, number: int) -> ReplayedDay | None:
        self._checkpoint()
        if (day := self._read_or_replay(number)) is None:
            return None
        logits = np.full((*day.logits.shape[:2], len(self._known_in_pupil)), -LOGIT_LIMIT, day.logits.dtype)
        logits[..., self._known_in_pupil] = day.logits
        return replace(day, logits=logits)

    def _read_or_replay(self, number: int) -> ReplayedDay | None:
        if number in self._in_memory:
            return self._in_memory[number]
        name = self._plan.cache_names.get(number)
        if name and (day := self._cache.read(name, self._plan.pupil.manifest.features)):
            return day
        if (day := self._replay(number)) and name:
            self._cache.write(name, day)
        else:
            self._in_memory[number] = day
        return day

    def _replay(self, number: int) -> ReplayedDay | None:
        plan, resolved = self._plan, self._plan.resolved
        start, end = period = plan.period_of(number)
        readings = self._journal.read(resolved.reading_references, start - WARM_UP_S, end, resolved.unit_by_reference)
        day = replay_day(resolved.base, readings, plan.zone, period, checkpoint=self._checkpoint)
        return replace(day, logits=day.logits[..., self._known_in_base]) if day else None
