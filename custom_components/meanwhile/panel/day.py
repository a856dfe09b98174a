"""A day in the panel: what was shown, what the household said, what the inputs did, and why."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import probatio
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..engine.activities import REVIEWED, Activity, id_for, name_of_new
from ..engine.episodes import State
from ..engine.errors import MeanwhileError
from ..engine.explain import weigh_inputs
from ..engine.inputs import Gauge, Input, Kind, Reading
from ..engine.periods import Period, Periods
from ..engine.timeline import Span, spans_of
from ..flows.subentries import activity_subentry
from ..labels import Label, Source
from ..listener import now
from ..replays import WARM_UP_S
from ..settings import inputs_of
from .call import TIME, Call, bounds_of

_FINEST_S = 20
_ON = 0.25  # a level; an idle media player is not above it
_LEAST_WEIGHT, _MOST_REASONS = 0.01, 6
_LONGEST_LABEL_S = 366 * 86400


def _period(call: Call) -> Period:
    past = probatio.Range(date(1970, 2, 1), dt_util.now().date())
    return bounds_of(call.query({"date": probatio.All(cv.date, past)})["date"])


async def day(call: Call) -> dict[str, Any]:
    """`replay` says that the timeline lacks some of the day that the journal has."""
    (start, end), household, inputs = _period(call), call.household, [*inputs_of(call.entry).values()]
    await household.diary.async_write()
    references = [source.entity_id for source in inputs]
    readings = await call.hass.async_add_executor_job(household.diary.journal.read, references, start, end)
    present = min(now(), end)
    begins = await call.hass.async_add_executor_job(household.timeline.beginning)
    return {
        "start": start,
        "end": end,
        "until": present,
        "activities": [*map(_described, call.activities.values())],
        "shown": _stretches(call, spans_of(await household.async_settled(start, end), present), start, present),
        "replay": bool(readings) and begins > readings[0].time,
        "labels": [label.to_dict() for label in await household.labels.async_between(start, end)],
        "inputs": await call.hass.async_add_executor_job(_lanes, inputs, readings, present),
    }


async def replay(call: Call) -> list[dict[str, Any]]:
    start, end = _period(call)
    household, present = call.household, min(now(), end)
    replayed = await household.replays.async_of(household.setup, (start, present), settling=True)
    return _stretches(call, replayed.settled, start, present)


async def why(call: Call) -> dict[str, Any]:
    asked = call.query({"activity": probatio.In(call.activities), "start": TIME, "end": TIME})
    setup, start, end = call.household.setup, asked["start"], min(asked["end"], asked["start"] + 86400)

    def weigh() -> dict[int, float]:
        readings = call.household.diary.journal.read(setup.references, start - WARM_UP_S, end)
        return weigh_inputs(setup.model, readings, dt_util.get_default_time_zone(), asked["activity"], start, end)

    weights = await call.hass.async_add_executor_job(weigh)
    inputs, labels = setup.model.manifest.inputs, await call.household.labels.async_between(start, end)
    telling = sorted(
        (pair for pair in weights.items() if abs(pair[1]) >= _LEAST_WEIGHT), key=lambda pair: -abs(pair[1])
    )
    return {
        "inputs": [
            {"name": inputs[n].name, "area": inputs[n].area, "weight": weight} for n, weight in telling[:_MOST_REASONS]
        ],
        "sure_sign": any(one.source is Source.SURE_SIGN and one.activity == asked["activity"] for one in labels),
        "known": asked["activity"] in setup.model.manifest.outputs,
    }


async def change_labels(call: Call) -> dict[str, Any]:
    fields = {
        "id": probatio.All(str, probatio.Length(min=1, max=100)),
        "activity": probatio.In([*call.household.activities, REVIEWED]),
        "start": TIME,
        "end": TIME,
        "happened": bool,
        "source": probatio.Coerce(Source),
    }
    body = await call.body({"add": [fields], "remove": [str]})
    added = [Label(**one) for one in body["add"]]
    if not all(0 < one.end - one.start <= _LONGEST_LABEL_S for one in added):
        raise MeanwhileError("a label must end after it starts, and within a year")
    await call.household.labels.async_change(added, body["remove"])
    return {}


async def add_activity(call: Call) -> dict[str, Any]:
    name = name_of_new((await call.body({"name": str}))["name"], call.household.activities)
    call.hass.config_entries.async_add_subentry(call.entry, activity_subentry(name))
    await call.household.async_follow_entry()  # as the entry's listener does, but that cannot be waited for
    return _described(call.household.activities[id_for(name)])


def _described(activity: Activity) -> dict[str, Any]:
    return {"id": activity.id, "name": activity.name, "max_pause": activity.max_pause}


def _stretches(call: Call, spans: Sequence[Span], start: float, end: float) -> list[dict[str, Any]]:
    activities = call.activities
    return [
        {"activity": span.activity, "start": max(span.start, start), "end": min(span.end, end)}
        for span in spans
        if span.state is State.ACTIVE and span.activity in activities and span.start < end and span.end > start
    ]


def _lanes(inputs: Sequence[Input], readings: Sequence[Reading], end: float) -> list[dict[str, Any]]:
    """For each input that was on at all, when it was."""
    gauges, since = [Gauge() for _ in inputs], dict[int, float]()
    periods: list[list[Period]] = [[] for _ in inputs]
    for time, number, state, by_automation in readings:
        levels = gauges[number].read(inputs[number], time, state, by_automation=by_automation)
        if levels and max(levels) > _ON:
            since.setdefault(number, time)
            if inputs[number].kind is Kind.PULSE:
                periods[number].append((since.pop(number), time + 1))
        elif number in since:
            periods[number].append((since.pop(number), time))
    for number, time in since.items():
        periods[number].append((time, end))
    lanes = sorted(
        (pair for pair in zip(inputs, periods, strict=True) if pair[1]),
        key=lambda pair: (not pair[0].area, pair[0].area, pair[0].name),
    )
    return [
        {"name": one.name, "area": one.area, "on": Periods(on, _FINEST_S).array.round(1).tolist()} for one, on in lanes
    ]
