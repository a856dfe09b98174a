"""Changing labels. The engine has the editing rules; this module checks requests and refuses stale edits."""

from collections.abc import Mapping, Sequence
from typing import Any

import probatio
from homeassistant.components.websocket_api.decorators import async_response, require_admin, websocket_command
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv

from ..const import DOMAIN
from ..engine.core.activities import REVIEWED
from ..engine.core.periods import Period
from ..engine.core.times import DAY
from ..engine.learning import editing
from ..engine.learning.editing import Bar, BarKind, Stretch
from ..engine.learning.labels import Label, Source
from ..runtime.clock import now
from ..runtime.data import MeanwhileConfigEntry, MeanwhileData
from ..runtime.reviews import review_until_now
from ..storage.labels import Edit, LabelChange, label_range
from .activities import check_activity, shown_activities
from .commands import Message, with_entry
from .day import async_bars, revision_of
from .errors import ConflictError, RefusedError
from .local_days import day_bounds
from .schemas import SHOWN_DAY, STRETCH, TIME

_LONGEST_LABEL_S = 366 * DAY
_CLOCK_SKEW_S = 60  # between the browser and Home Assistant


def _fields(fields: Mapping[Any, Any]) -> probatio.Schema:
    """Extra keys are dropped, so that a client can send an object back as it came."""
    return probatio.Schema(fields, required=True, extra=probatio.REMOVE_EXTRA)


_ID = probatio.All(str, probatio.Length(min=1, max=100))
_STRETCH = probatio.All(_fields(STRETCH), lambda fields: Stretch(**fields))
_BAR = probatio.All(
    _fields({**STRETCH, "kind": probatio.Coerce(BarKind), "id": probatio.Maybe(_ID)}), lambda fields: Bar(**fields)
)
_LABEL_FIELDS = {
    **STRETCH,
    "id": _ID,
    "happened": bool,
    "source": probatio.Coerce(Source),
    probatio.Optional("covers"): probatio.Maybe([cv.slug]),
    probatio.Optional("origin"): probatio.Maybe(probatio.ExactSequence([TIME, TIME])),
}
_ADD_AND_REMOVE: dict[Any, Any] = {
    probatio.Required("add"): [probatio.All(_fields(_LABEL_FIELDS), Label.from_dict)],
    probatio.Required("remove"): [str],
}
_CHANGE = cv.key_value_schemas(
    "type",
    {
        "confirm": _fields({"type": str, "bar": _BAR}),
        "replace": _fields({"type": str, "bar": probatio.Maybe(_BAR), "into": [_STRETCH]}),
        "review": _fields({"type": str}),
        "unreview": _fields({"type": str}),
        "undo": _fields({"type": str, **_ADD_AND_REMOVE}),
    },
)


@require_admin
@websocket_command(
    {
        probatio.Required("type"): "meanwhile/edit",
        **SHOWN_DAY,
        probatio.Required("revision"): str,
        probatio.Required("activities"): [str],
        probatio.Required("change"): _CHANGE,
    }
)
@async_response
@with_entry
async def ws_edit(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> dict[str, Any]:
    """Edit a day. The message repeats the guesses, so that the edit applies to exactly what the person saw."""
    data, guesses = entry.runtime_data, msg["guesses"]
    start, end = day = day_bounds(msg["date"])
    until = min(msg["until"], end, now())
    edit = _checked_edit(hass, data, msg, day, elapsed=(start, until))

    def edit_unless_stale(labels: list[Label]) -> list[Label]:
        if revision_of(labels) != msg["revision"]:
            raise ConflictError(translation_domain=DOMAIN, translation_key="stale_day")
        return edit(labels)

    undo = await data.labels.async_edit(label_range(guesses, day), edit_unless_stale)
    return await async_bars(hass, data, guesses, day, until) | {"undo": _undo_as_dict(undo)}


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/answer", **STRETCH, probatio.Required("happened"): bool})
@async_response
@with_entry
async def ws_answer(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> dict[str, Any]:
    """Store the answer to a question."""
    data, stretch = entry.runtime_data, Stretch(msg["activity"], msg["start"], msg["end"])
    check_activity(stretch.activity, shown_activities(hass, data))
    _check_times(stretch)
    label = Label(stretch.activity, stretch.start, stretch.end, happened=msg["happened"], source=Source.QUESTION)
    return {"undo": _undo_as_dict(await data.labels.async_add(label))}


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/labels", **_ADD_AND_REMOVE})
@async_response
@with_entry
async def ws_labels(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> None:
    """Add and remove labels exactly as they are given, without the editing rules."""
    data = entry.runtime_data
    await data.labels.async_change(_checked_labels(hass, data, msg["add"]), msg["remove"])


def _checked_edit(hass: HomeAssistant, data: MeanwhileData, msg: Message, day: Period, elapsed: Period) -> Edit:
    """Check the message's change on the event loop. Return the function that applies the change in the executor."""
    change = msg["change"]
    bar: Bar | None = change.get("bar")
    activities = [*dict.fromkeys(msg["activities"])]
    for activity in [*activities, bar.activity] if bar else activities:
        check_activity(activity, data.activities)
    match change["type"]:
        case "confirm" if bar:
            _check_times(confirmed := Stretch(bar.activity, bar.start, bar.end))
            return lambda labels: editing.confirm(labels, confirmed)
        case "replace":
            for stretch in change["into"]:
                check_activity(stretch.activity, data.activities)
                _check_times(stretch, replacing=bar)
            return lambda labels: editing.reshape(labels, bar, change["into"])
        case "review":
            _check_length(*elapsed)
            return lambda labels: editing.review(labels, msg["guesses"], elapsed, activities)
        case "unreview":
            return lambda labels: editing.unreview(labels, day)
        case _:  # undo
            return LabelChange(_checked_labels(hass, data, change["add"]), change["remove"]).applied_to


def _checked_labels(hass: HomeAssistant, data: MeanwhileData, labels: Sequence[Label]) -> list[Label]:
    """Check the labels, and end each review no later than now."""
    known, shown = [*data.activities, REVIEWED], shown_activities(hass, data)
    for label in labels:
        check_activity(label.activity, known)
        _check_length(*label.period)
    return [review_until_now(label, shown) if label.activity == REVIEWED else label for label in labels]


def _check_times(stretch: Stretch, replacing: Bar | None = None) -> None:
    """A stretch may reach into the future only as far as the bar it replaces, which `start` with a duration made."""
    _check_length(stretch.start, stretch.end)
    if stretch.start >= now() or stretch.end > max(now() + _CLOCK_SKEW_S, replacing.end if replacing else 0):
        raise RefusedError(translation_domain=DOMAIN, translation_key="future_stretch")


def _check_length(start: float, end: float) -> None:
    if not 0 < end - start <= _LONGEST_LABEL_S:
        raise RefusedError(translation_domain=DOMAIN, translation_key="label_length")


def _undo_as_dict(undo: LabelChange) -> dict[str, Any]:
    return {"type": "undo", "add": [label.to_dict() for label in undo.added], "remove": undo.removed}
