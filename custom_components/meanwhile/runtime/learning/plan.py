"""Works out what is to be learned from: the model, the labels and the days. It blocks, and replays nothing."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo

from ...config.entry import ResolvedEntry
from ...engine.core.activities import REVIEWED
from ...engine.core.periods import Period
from ...engine.core.times import DAY, NEVER
from ...engine.core.version import VERSION
from ...engine.learning.adaptation import RECIPE
from ...engine.learning.labels import Label, labelled_periods
from ...engine.learning.replayed_days import days_to_learn_from
from ...engine.model.model_file import Model
from ...engine.replay import WARM_UP_S
from ...storage.journal import Journal, day_of, periods_of_days


@dataclass(frozen=True)
class Plan:
    """`pupil` is the base model without the hidden activities, of which nothing may be stored."""

    resolved: ResolvedEntry
    pupil: Model
    zone: tzinfo
    time: float
    labels: Sequence[Label]
    days: Sequence[int]
    # By day, its name in the cache. Today has none: it is still growing, and each correction would write it again.
    cache_names: dict[int, str]

    @property
    def key(self) -> str:
        """The same key gives the same adaptation, but for the time that has passed today."""
        activities = [replace(activity, name="") for activity in self.pupil.manifest.activities]
        labels = [(*_meaning(label), label.end <= self.time) for label in self.labels]
        return _hash(_replay_key(self.resolved, self.pupil, self.zone), activities, labels, self.days, self.cache_names)

    @property
    def labelled_days(self) -> tuple[int, ...]:
        labelled = labelled_periods(self.labels)
        return tuple(day for day in self.days if labelled.seconds_between(*self.period_of(day)))

    @property
    def next_label_end(self) -> float:
        """The label of a `start` or `stop` reaches into the future, and has more to teach once that is past."""
        return min((label.end for label in self.labels if label.end > self.time), default=NEVER)

    def period_of(self, day: int) -> Period:
        return day * DAY, min((day + 1) * DAY, self.time)


def make_plan(
    resolved: ResolvedEntry,
    labels: Iterable[Label],
    journal: Journal,
    hidden: Collection[str],
    zone: tzinfo,
    now: float,
) -> Plan:
    pupil = _without(resolved.base, hidden)
    shown = resolved.activities.keys() - {*hidden}
    labels = [label for label in labels if shown and label.activity in {*shown, REVIEWED}]
    days = days_to_learn_from(labels, [day for day in journal.days() if day <= day_of(now)]) if labels else []
    used, replay_key = periods_of_days(days), _replay_key(resolved, pupil, zone)
    overlaps = used.seconds_between([label.start for label in labels], [label.end for label in labels])
    labels = sorted((label for label, overlap in zip(labels, overlaps, strict=True) if overlap), key=_meaning)
    # The count of rows changes when a backfill adds to the day or its warm-up, and when pruning deletes from them.
    cache_names = {
        day: f"{day}-{_hash(replay_key, journal.count_rows(day * DAY - WARM_UP_S, (day + 1) * DAY))}.npz"
        for day in days
        if day < day_of(now)
    }
    return Plan(resolved, pupil, zone, now, labels, days, cache_names)


def known_activities(model: Model) -> list[str]:
    """The activities that have logits worth keeping. Those of any other are constant."""
    return [activity.id for activity in model.manifest.activities if model.knows(activity.id)]


def _without(model: Model, hidden: Collection[str]) -> Model:
    manifest = model.manifest
    activities = tuple(activity for activity in manifest.activities if activity.id not in hidden)
    # A model needs an activity. One that has only hidden activities keeps them, and gets no labels.
    return replace(model, manifest=replace(manifest, activities=activities or manifest.activities, signs=()))


def _replay_key(resolved: ResolvedEntry, pupil: Model, zone: tzinfo) -> str:
    """All that a replayed day depends on but its rows. Names, pauses, sure signs and added activities do not count."""
    inputs = [
        replace(source, key=reference or "", name="")
        for source, reference in zip(pupil.manifest.all_inputs, resolved.reading_references, strict=False)
    ]
    return _hash(VERSION, RECIPE, resolved.networks, inputs, known_activities(pupil), str(zone))


def _meaning(label: Label) -> tuple[float, float, str, bool, str, str]:
    """A label without its id, so that an edit and its undoing give the same key."""
    return label.start, label.end, label.activity, label.happened, label.source, str(label.covers)


def _hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
