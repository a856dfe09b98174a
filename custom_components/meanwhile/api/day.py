"""A day in the panel: what was shown, what the household said, what the inputs did, and why."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import probatio
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..config.entry import inputs_of
from ..config.subentries import activity_subentry
from ..engine.core.activities import Activity, id_for, name_of_new
from ..engine.core.periods import Period, Periods
from ..engine.core.times import DAY
from ..engine.decoding.states import ActivityState
from ..engine.decoding.timeline import Span, spans_of
from ..engine.inputs.gaps import gaps_in
from ..engine.inputs.input import Input, Kind, Reading
from ..engine.inputs.state_encoding import StateEncoder
from ..engine.learning.explain import input_attributions
from ..engine.learning.labels import Source
from ..engine.replay import WARM_UP_S
from ..runtime.clock import now
from ..storage.labels import label_range
from .call import TIME, Call, bounds_of
from .editing import day_view

_FINEST_S = 20
_ON = 0.25  # a level; an idle media player is not above it
_LEAST_WEIGHT, _MOST_REASONS = 0.01, 6


def _period(call: Call) -> Period:
    past = probatio.Range(date(1970, 2, 1), dt_util.now().date())
    return bounds_of(call.query({"date": probatio.All(cv.date, past)})["date"])


async def day(call: Call) -> dict[str, Any]:
    """`replay` says that the timeline lacks some of the day that the journal has."""
    (start, end), data, inputs = _period(call), call.data, [*inputs_of(call.entry).values()]
    await data.journal_writer.async_write()
    references, until = [source.entity_id for source in inputs], min(now(), end)
    read, units = data.journal.read, data.resolved.units
    readings = await call.hass.async_add_executor_job(read, references, start, end, units)
    gaps = await call.hass.async_add_executor_job(gaps_in, readings, start, until)
    guesses, begins = await _settled(call, start, end)
    return await _view(call, guesses, (start, end), until) | {
        "start": start,
        "end": end,
        "activities": [*map(_described, call.activities.values())],
        "gaps": [*gaps],
        "replay": bool(Periods([(start, min(begins, until))]) - gaps),
        "inputs": await call.hass.async_add_executor_job(_lanes, inputs, readings, until),
    }


async def replay(call: Call) -> dict[str, Any]:
    """The day with guesses from the journal for the time before the timeline begins."""
    (start, end), data = _period(call), call.data
    until, (guesses, begins) = min(now(), end), await _settled(call, start, end)
    period = start, min(begins, now(), end + DAY / 2)  # past midnight, so that the night comes whole
    replayed = await data.replays.async_of(data.resolved, period, settling=True)
    return await _view(call, [*replayed.settled, *guesses], (start, end), until)


async def _settled(call: Call, start: float, end: float) -> tuple[list[Span], float]:
    """The timeline's spans around a day, and the time at which the timeline begins."""
    spans = spans_of(await call.data.coordinator.async_settled_events(start - DAY, end + DAY), now())
    begins = await call.hass.async_add_executor_job(call.data.timeline.beginning)
    return spans, min([begins, *(span.start for span in spans)])


async def _view(call: Call, spans: Sequence[Span], day: Period, until: float) -> dict[str, Any]:
    activities = call.activities
    guesses = [span for span in spans if span.activity in activities and span.state is ActivityState.ACTIVE]
    labels = await call.data.labels.async_between(*label_range(guesses, day))
    return day_view(call, labels, guesses, day, until) | {"until": until, "guesses": [[*span] for span in guesses]}


async def why(call: Call) -> dict[str, Any]:
    asked = call.query({"activity": probatio.In(call.activities), "start": TIME, "end": TIME})
    resolved, start, end = call.data.resolved, asked["start"], min(asked["end"], asked["start"] + 86400)

    def weigh() -> dict[int, float]:
        readings = call.data.journal.read(resolved.references, start - WARM_UP_S, end, resolved.units)
        return input_attributions(
            resolved.model, readings, dt_util.get_default_time_zone(), asked["activity"], start, end
        )

    weights = await call.hass.async_add_executor_job(weigh)
    inputs, labels = resolved.manifest.inputs, await call.data.labels.async_between(start, end)
    telling = sorted(
        (pair for pair in weights.items() if abs(pair[1]) >= _LEAST_WEIGHT), key=lambda pair: -abs(pair[1])
    )
    return {
        "inputs": [
            {"name": inputs[n].name, "area": inputs[n].area, "weight": weight} for n, weight in telling[:_MOST_REASONS]
        ],
        "sure_sign": any(one.source is Source.SURE_SIGN and one.activity == asked["activity"] for one in labels),
        "known": asked["activity"] in resolved.manifest.outputs,
    }


async def add_activity(call: Call) -> dict[str, Any]:
    name = name_of_new((await call.body({"name": str}))["name"], call.data.activities)
    call.hass.config_entries.async_add_subentry(call.entry, activity_subentry(name))
    await call.data.coordinator.async_apply_entry()  # as the entry's listener does, but that cannot be waited for
    return _described(call.data.activities[id_for(name)])


def _described(activity: Activity) -> dict[str, Any]:
    return {"id": activity.id, "name": activity.name}


def _lanes(inputs: Sequence[Input], readings: Sequence[Reading], end: float) -> list[dict[str, Any]]:
    """For each input that was on at all, when it was."""
    gauges, since = [StateEncoder() for _ in inputs], dict[int, float]()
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
