"""Fits a model's adapter to a history and its labels, with the engine's code, as the device does. It needs no Keras."""

from collections.abc import Callable
from dataclasses import replace
from datetime import tzinfo

from meanwhile.engine.core.activities import REVIEWED
from meanwhile.engine.core.periods import ALL_TIME, Periods
from meanwhile.engine.core.times import DAY
from meanwhile.engine.learning.adaptation import Adaptation
from meanwhile.engine.learning.labels import Label
from meanwhile.engine.learning.learn import learn
from meanwhile.engine.learning.replayed_days import MOST_DAYS, ReplayedDay, days_to_learn_from, replay_day
from meanwhile.engine.model.model_file import Model, parse_model
from meanwhile.engine.replay import WARM_UP_S

from ..io.history import History
from ..io.labels import Labels

# Called with a description of the present work, and the share of the whole job that is done.
Progress = Callable[[str, float], None]


def fit_adapter(
    base: Model,
    history: History,
    labels: Labels,
    zone: tzinfo,
    progress: Progress,
    *,
    seed: int = 0,
    in_sample: bool = False,
    most_days: int = MOST_DAYS,
) -> Adaptation | None:
    """Return None if there is nothing to learn. `in_sample` says that the base was trained on these labels."""
    rows, usable = _with_explicit_covers(labels), ALL_TIME - labels.gaps
    available = {day for start, end in usable for day in range(int(start // DAY), -int(-end // DAY))}
    days, replayed = days_to_learn_from(rows, available, most_days), dict[int, ReplayedDay]()
    for number, day in enumerate(days):
        progress("Replaying days for the adapter", number / len(days))
        if one := _replay(base, history, zone, usable & Periods([(day * DAY, (day + 1) * DAY)])):
            replayed[day] = one
    if not replayed:
        return None
    progress("Fitting the adapter", 1)
    return learn(base, rows, [*replayed], replayed.get, in_sample=in_sample, seed=seed)


def adapted(base: Model, adaptation: Adaptation | None) -> Model:
    """The model to write, as read back from its file."""
    if not adaptation:
        return base
    model = adaptation.applied_to(base)
    # In a file, these adapters are part of the base on which the device learns.
    return parse_model(replace(model, manifest=replace(model.manifest, before_learning=None)).content)


def _with_explicit_covers(labels: Labels) -> list[Label]:
    """A review that lists no activities covers those that the file names.

    Otherwise a file that labels only piano practice would teach that nobody ever sleeps.
    """
    named = tuple(sorted({*labels.names, *labels.explicitly_checked}))
    return [
        replace(row, covers=named) if row.activity == REVIEWED and row.covers is None else row for row in labels.rows
    ]


def _replay(base: Model, history: History, zone: tzinfo, usable: Periods) -> ReplayedDay | None:
    """Replay one day's usable time. The rest counts as not recorded, so a held-out label teaches nothing."""
    start, end = float(usable.starts[0]), float(usable.ends[-1])
    readings = [*history.between(start - WARM_UP_S, end).readings(base.manifest.keys, end)]
    day = replay_day(base, readings, zone, (start, end))
    return replace(day, recorded=day.recorded & usable) if day and day.recorded & usable else None
