"""The figures of an evaluation. Shares are in percent of time, inside the reviewed periods."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import mean, median

from meanwhile.engine.episodes import State
from meanwhile.engine.features import DAY
from meanwhile.engine.periods import Periods, union
from meanwhile.engine.scoring import delays, periods_of, score
from meanwhile.engine.timeline import Span

from .files.labels import Labels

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
class ActivityFigures:
    """`accuracy` is the papers': (TP + TN) / all, over the time in which anything happens."""

    time: Agreement
    accuracy: float | None
    idle_accuracy: float | None
    stretches: int
    found: int
    false_starts: int
    delay_s: float | None


@dataclass(frozen=True)
class Figures:
    """`confusion` gives, for the hours of each true activity, the share in which each activity was shown."""

    false_starts_per_day: float
    delay_s: float | None
    f1: float | None
    accuracy: float | None
    idle_accuracy: float | None
    concurrency: Agreement
    pauses: Agreement
    activities: dict[str, ActivityFigures]
    confusion: dict[str, dict[str, float | None]]


def true_pauses(labels: Labels, max_pauses: Mapping[str, float]) -> dict[str, Periods]:
    days = Periods(labels.days)
    return {
        activity: (Periods(stretches, bridge=max_pauses[activity]) - stretches) & days
        for activity, stretches in labels.stretches.items()
    }


def figures_of(labels: Labels, spans: Sequence[Span], max_pauses: Mapping[str, float]) -> Figures:
    days, truth = Periods(labels.days), labels.stretches
    shown = {activity: periods_of(spans, activity) & days for activity in truth}
    busy = union(truth.values())
    activities = {activity: _activity(truth[activity], shown[activity], busy) for activity in truth}
    waits = [delay for activity in truth for delay in delays(truth[activity], shown[activity])]
    pauses = true_pauses(labels, max_pauses)
    rows, columns = ({**lanes, NOTHING: days - union(lanes.values())} for lanes in (truth, shown))
    return Figures(
        false_starts_per_day=round(sum(one.false_starts for one in activities.values()) * DAY / days.seconds, 1),
        delay_s=round(median(waits), 1) if waits else None,
        f1=_mean(one.time.f1 for one in activities.values()),
        accuracy=_mean(one.accuracy for one in activities.values()),
        idle_accuracy=_mean(one.idle_accuracy for one in activities.values()),
        concurrency=_agreement((truth[a] & truth[b], shown[a] & shown[b]) for a, b in combinations(truth, 2)),
        pauses=_agreement((pauses[name], periods_of(spans, name, State.PAUSED) & days) for name in truth),
        activities=activities,
        confusion={
            name: {other: _share((row & column).seconds, row.seconds) for other, column in columns.items()}
            for name, row in rows.items()
        },
    )


def _activity(truth: Periods, shown: Periods, busy: Periods) -> ActivityFigures:
    counts, wrong = score(truth, shown), (truth - shown).seconds + ((shown - truth) & busy).seconds
    accuracy, idle = (_share(busy.seconds - mistaken, busy.seconds) for mistaken in (wrong, truth.seconds))
    return ActivityFigures(
        _agreement([(truth, shown)]),
        accuracy,
        idle,
        counts.stretches,
        counts.found,
        counts.false_starts,
        counts.delay_s,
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
