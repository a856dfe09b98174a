"""The metrics of an evaluation. Shares are percentages of time, counted only where the labels say what happened."""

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
    """The overlap between true time and shown time."""

    true_hours: float
    shown_hours: float
    precision: float | None
    recall: float | None
    f1: float | None


@dataclass(frozen=True)
class ActivityMetrics:
    """`accuracy` is the papers': (TP + TN) / all, over the time in which any activity happens.

    `idle_accuracy` is the accuracy of always saying idle. `accepted` is the share of the labelled time that comes from
    accepted guesses.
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
    """`confusion[a][b]` is the share of activity a's true time in which activity b was shown."""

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
    """The true pauses of each activity in `max_pauses`."""
    stretches = {key: labels.stretches.get(key, NO_TIME) for key in max_pauses}
    return {
        key: (Periods(periods, bridge=max_pauses[key]) - periods) & labels.truth.reviewed(key)
        for key, periods in stretches.items()
    }


def metrics_of(
    labels: Labels, spans: Sequence[Span], max_pauses: Mapping[str, float], within: Periods | None = None
) -> Metrics:
    """Score the activities in `max_pauses`, `within` the given time or by default the reviewed days.

    An activity counts only where a review covers it, or where it was denied.
    """
    within, ground_truth = Periods(labels.days) if within is None else within, labels.truth
    scored = {key: ground_truth.scored(key) & within for key in max_pauses}
    predicted = {key: periods_of(spans, key) for key in scored}
    truth = {key: ground_truth.happened(key) & periods for key, periods in scored.items()}
    shown = {key: predicted[key] & periods for key, periods in scored.items()}
    busy, days = union(truth.values()), ground_truth.reviewed() & within
    activities = {
        key: _activity(score_of(ground_truth, key, predicted[key], within), truth[key], shown[key], busy & periods)
        for key, periods in scored.items()
    }
    all_delays = [delay for activity in truth for delay in delays(truth[activity], shown[activity])]
    pauses = true_pauses(labels, max_pauses)
    rows, columns = ({**by_activity, NOTHING: days - union(by_activity.values())} for by_activity in (truth, shown))
    occurring = [activity for activity in activities.values() if activity.stretches]
    false_starts = sum(activity.false_starts for activity in activities.values())
    return Metrics(
        false_starts_per_day=round(false_starts * DAY / days.seconds, 1),
        delay_s=round(median(all_delays), 1) if all_delays else None,
        f1=_mean(activity.time.f1 for activity in occurring),
        accepted=_mean(activity.accepted for activity in occurring),
        accuracy=_mean(activity.accuracy for activity in occurring),
        idle_accuracy=_mean(activity.idle_accuracy for activity in occurring),
        concurrency=_agreement((truth[a] & truth[b], shown[a] & shown[b]) for a, b in combinations(truth, 2)),
        pauses=_agreement(
            (pauses[key] & periods, periods_of(spans, key, ActivityState.PAUSED) & periods)
            for key, periods in scored.items()
        ),
        activities=activities,
        confusion={
            name: {
                other: _percent((row & column).seconds, (row & scored.get(other, days)).seconds)
                for other, column in columns.items()
            }
            for name, row in rows.items()
        },
    )


def _activity(counts: Score, truth: Periods, shown: Periods, busy: Periods) -> ActivityMetrics:
    wrong = (truth - shown).seconds + ((shown - truth) & busy).seconds
    accuracy, idle = (_percent(busy.seconds - errors, busy.seconds) for errors in (wrong, truth.seconds))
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
    for truth, shown_periods in pairs:
        true, shown, both = true + truth.seconds, shown + shown_periods.seconds, both + (truth & shown_periods).seconds
    f1 = _percent(2 * both, true + shown) if true else None
    return Agreement(round(true / 3600, 2), round(shown / 3600, 2), _percent(both, shown), _percent(both, true), f1)


def _percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(mean(known), 1) if known else None
