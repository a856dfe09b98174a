"""The figures of an evaluation. Shares are in percent of time, where the labels say what happened."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import mean, median

from meanwhile.engine.core.periods import NO_TIME, Periods, union
from meanwhile.engine.core.times import DAY
from meanwhile.engine.decoding.states import ActivityState
from meanwhile.engine.decoding.timeline import Span
from meanwhile.engine.learning.scoring import delays, periods_of, score_of
from meanwhile.engine.model.manifest import Score

from ..io.labels import Labels

NOTHING = "(nothing)"


@dataclass(frozen=True)
class Agreement:
    """Between some true time and some time that was shown."""

    true_hours: float
    shown_hours: float
    precision: float | None
    recall: float | None
    f1: float | None


@dataclass(frozen=True)
class ActivityMetrics:
    """`accuracy` is the papers': (TP + TN) / all, over the time in which anything happens.

    `accepted` is the share of the labelled time that is guesses, accepted as they were.
    """

    time: Agreement
    accuracy: float | None
    idle_accuracy: float | None
    stretches: int
    found: int
    false_starts: int
    delay_s: float | None
    accepted: float | None


@dataclass(frozen=True)
class Metrics:
    """`confusion` gives, for the hours of each true activity, the share in which each activity was shown."""

    false_starts_per_day: float
    delay_s: float | None
    f1: float | None
    accepted: float | None
    accuracy: float | None
    idle_accuracy: float | None
    concurrency: Agreement
    pauses: Agreement
    activities: dict[str, ActivityMetrics]
    confusion: dict[str, dict[str, float | None]]


def true_pauses(labels: Labels, max_pauses: Mapping[str, float]) -> dict[str, Periods]:
    """Of the activities in `max_pauses`."""
    stretches = {key: labels.stretches.get(key, NO_TIME) for key in max_pauses}
    return {
        key: (Periods(its, bridge=max_pauses[key]) - its) & labels.truth.reviewed(key) for key, its in stretches.items()
    }


def metrics_of(
    labels: Labels, spans: Sequence[Span], max_pauses: Mapping[str, float], within: Periods | None = None
) -> Metrics:
    """Of the activities in `max_pauses`, `within` the reviewed days or another time.

    An activity counts only where a review covers it, or where it was denied.
    """
    within, said = Periods(labels.days) if within is None else within, labels.truth
    scored = {key: said.scored(key) & within for key in max_pauses}
    guesses = {key: periods_of(spans, key) for key in scored}
    truth = {key: said.happened(key) & its for key, its in scored.items()}
    shown = {key: guesses[key] & its for key, its in scored.items()}
    busy, days = union(truth.values()), said.reviewed() & within
    activities = {
        key: _activity(score_of(said, key, guesses[key], within), truth[key], shown[key], busy & its)
        for key, its in scored.items()
    }
    waits = [delay for activity in truth for delay in delays(truth[activity], shown[activity])]
    pauses = true_pauses(labels, max_pauses)
    rows, columns = ({**lanes, NOTHING: days - union(lanes.values())} for lanes in (truth, shown))
    occurring = [one for one in activities.values() if one.stretches]
    return Metrics(
        false_starts_per_day=round(sum(one.false_starts for one in activities.values()) * DAY / days.seconds, 1),
        delay_s=round(median(waits), 1) if waits else None,
        f1=_mean(one.time.f1 for one in occurring),
        accepted=_mean(one.accepted for one in occurring),
        accuracy=_mean(one.accuracy for one in occurring),
        idle_accuracy=_mean(one.idle_accuracy for one in occurring),
        concurrency=_agreement((truth[a] & truth[b], shown[a] & shown[b]) for a, b in combinations(truth, 2)),
        pauses=_agreement(
            (pauses[key] & its, periods_of(spans, key, ActivityState.PAUSED) & its) for key, its in scored.items()
        ),
        activities=activities,
        confusion={
            name: {
                other: _share((row & column).seconds, (row & scored.get(other, days)).seconds)
                for other, column in columns.items()
            }
            for name, row in rows.items()
        },
    )


def _activity(counts: Score, truth: Periods, shown: Periods, busy: Periods) -> ActivityMetrics:
    wrong = (truth - shown).seconds + ((shown - truth) & busy).seconds
    accuracy, idle = (_share(busy.seconds - mistaken, busy.seconds) for mistaken in (wrong, truth.seconds))
    return ActivityMetrics(
        _agreement([(truth, shown)]),
        accuracy,
        idle,
        counts.stretches,
        counts.found,
        counts.false_starts,
        counts.delay_s,
        counts.accepted,
    )


def _agreement(pairs: Iterable[tuple[Periods, Periods]]) -> Agreement:
    true = shown = both = 0.0
    for truth, guess in pairs:
        true, shown, both = true + truth.seconds, shown + guess.seconds, both + (truth & guess).seconds
    f1 = _share(2 * both, true + shown) if true else None
    return Agreement(round(true / 3600, 2), round(shown / 3600, 2), _share(both, shown), _share(both, true), f1)


def _share(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(mean(known), 1) if known else None
