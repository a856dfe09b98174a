"""The panel's Day page: a day's guesses, labels and gaps, and when each input was on."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import probatio
from homeassistant.components.websocket_api.decorators import async_response, require_admin, websocket_command
from homeassistant.core import HomeAssistant

from ..config.entry import inputs_of
from ..engine.core.periods import Period, Periods
from ..engine.core.times import DAY, LONG_AGO
from ..engine.decoding.states import ActivityState
from ..engine.decoding.timeline import Span, spans_of
from ..engine.inputs.gaps import gaps_in
from ..engine.inputs.input import Input, Kind, Reading
from ..engine.inputs.state_encoding import StateEncoder
from ..engine.learning.corrected import corrected
from ..engine.learning.editing import Stretch, bars_of, is_reviewed
from ..engine.learning.labels import GroundTruth, Label
from ..runtime.clock import now
from ..runtime.data import MeanwhileConfigEntry, MeanwhileData
from ..storage.labels import label_range
from .activities import activity_as_dict, shown_activities
from .commands import Message, cancel_on_close, with_entry
from .local_days import day_bounds
from .schemas import SHOWN_DAY, past_date

_LANE_RESOLUTION_S = 20
_ON_LEVEL = 0.25  # an idle media player's level is not above this


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/day", probatio.Required("date"): past_date})
@async_response
@with_entry
async def ws_day(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> dict[str, Any]:
    """Read a day. `replay` is true if the journal covers a part of the day that the timeline lacks."""
    data, inputs = entry.runtime_data, [*inputs_of(entry).values()]
    start, end = day = day_bounds(msg["date"])
    await data.journal_writer.async_flush()
    references, until = [source.key for source in inputs], min(now(), end)
    readings = await hass.async_add_executor_job(
        data.journal.read, references, start, end, data.resolved.unit_by_reference
    )
    gaps = await hass.async_add_executor_job(gaps_in, readings, start, until)
    spans, timeline_start = await _async_settled_spans(hass, data, day)
    guesses = _guesses_among(hass, data, spans)
    return await async_bars(hass, data, guesses, day, until) | {
        "start": start,
        "end": end,
        "until": until,
        "guesses": [[*span] for span in guesses],
        "activities": [*map(activity_as_dict, shown_activities(hass, data).values())],
        "gaps": [*gaps],
        "replay": bool(Periods([(start, min(timeline_start, until))]) - gaps),
        "inputs": await hass.async_add_executor_job(_input_lanes, inputs, readings, until),
    }


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/replay", probatio.Required("date"): past_date})
@async_response
@cancel_on_close
@with_entry
async def ws_replay(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> dict[str, Any]:
    """Compute the guesses for the part of a day that lies before the timeline's start."""
    data = entry.runtime_data
    start, end = day = day_bounds(msg["date"])
    _, timeline_start = await _async_settled_spans(hass, data, day)
    period = start, min(timeline_start, now(), end + DAY / 2)  # past midnight, so that the night is not cut off
    replayed = await data.replays.async_replay(data.resolved, period, settling=True)
    return {"guesses": [[*span] for span in _guesses_among(hass, data, replayed.settled)]}


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/bars", **SHOWN_DAY})
@async_response
@with_entry
async def ws_bars(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> dict[str, Any]:
    """Apply the stored labels to the client's guesses. This is cheap: it reads no journal and runs no network."""
    return await async_bars(hass, entry.runtime_data, msg["guesses"], day_bounds(msg["date"]), msg["until"])


async def async_bars(
    hass: HomeAssistant, data: MeanwhileData, guesses: Sequence[Span], day: Period, until: float
) -> dict[str, Any]:
    """The part of a day that depends on the labels. Bars that reach into other days are not clipped."""
    labels = await data.labels.async_between(*label_range(guesses, day))
    (start, end), activities = day, shown_activities(hass, data)
    max_pauses = {key: activity.max_pause for key, activity in activities.items()}
    episodes = corrected(guesses, GroundTruth(labels), max_pauses, (LONG_AGO, now()))
    bars = bars_of(labels, guesses, activities)
    pauses = (Stretch(episode.activity, *pause) for episode in episodes for pause in episode.pauses)
    return {
        "bars": [bar._asdict() for bar in bars if bar.start < end and bar.end > start],
        "pauses": [pause._asdict() for pause in pauses if pause.start < end and pause.end > start],
        "reviewed": is_reviewed(labels, (start, until), activities),
        "revision": revision_of(labels),
    }


def revision_of(labels: Iterable[Label]) -> str:
    """A hash of the labels that people made. Sure signs' labels come at any time, and must not make an edit stale."""
    periods = sorted((label.id, *label.period) for label in labels if label.by_user)
    return hashlib.sha256(repr(periods).encode()).hexdigest()[:16]


async def _async_settled_spans(hass: HomeAssistant, data: MeanwhileData, day: Period) -> tuple[list[Span], float]:
    """The timeline's spans around a day, and the time at which the timeline starts."""
    start, end = day
    spans = spans_of(await data.coordinator.async_settled_events(start - DAY, end + DAY), now())
    timeline_start = await hass.async_add_executor_job(data.timeline.first_event_time)
    return spans, min([timeline_start, *(span.start for span in spans)])


def _guesses_among(hass: HomeAssistant, data: MeanwhileData, spans: Iterable[Span]) -> list[Span]:
    activities = shown_activities(hass, data)
    return [span for span in spans if span.activity in activities and span.state is ActivityState.ACTIVE]


def _input_lanes(inputs: Sequence[Input], readings: Sequence[Reading], end: float) -> list[dict[str, Any]]:
    """The periods in which each input was on, sorted by area and name. Inputs that were never on are left out."""
    encoders, on_since = [StateEncoder() for _ in inputs], dict[int, float]()
    periods = defaultdict[int, list[Period]](list)
    for time, number, state, by_automation in readings:
        levels = encoders[number].read(inputs[number], time, state, by_automation=by_automation)
        if levels and max(levels) > _ON_LEVEL:
            on_since.setdefault(number, time)
            if inputs[number].kind is Kind.PULSE:
                periods[number].append((on_since.pop(number), time + 1))
        elif number in on_since:
            periods[number].append((on_since.pop(number), time))
    for number, time in on_since.items():
        periods[number].append((time, end))
    ordered = sorted(periods, key=lambda n: (not inputs[n].area, inputs[n].area, inputs[n].name, n))
    return [
        {
            "name": inputs[number].name,
            "area": inputs[number].area,
            "on": Periods(periods[number], _LANE_RESOLUTION_S).array.round(1).tolist(),
        }
        for number in ordered
    ]
