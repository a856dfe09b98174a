"""Changing labels from the panel. The rules are the engine's; this checks requests and refuses stale ones."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from http import HTTPStatus
from typing import Any

import probatio
from homeassistant.helpers import config_validation as cv

from ..engine.core.activities import REVIEWED
from ..engine.core.errors import MeanwhileError
from ..engine.core.periods import Period
from ..engine.core.times import DAY, LONG_AGO
from ..engine.decoding.states import ActivityState
from ..engine.decoding.timeline import Span
from ..engine.learning import editing
from ..engine.learning.corrected import corrected
from ..engine.learning.editing import Bar, BarKind, Stretch
from ..engine.learning.labels import GroundTruth, Label, Source
from ..runtime.clock import now
from ..runtime.reviews import review_until_now
from ..storage.labels import Change, label_range
from .call import TIME, Call, RefusedError, bounds_of

_LONGEST_LABEL_S = 366 * DAY
_CLOCKS_APART_S = 60
_ID = probatio.All(str, probatio.Length(min=1, max=100))
_STALE = "this day was changed elsewhere, so nothing was saved"


def day_view(call: Call, labels: Sequence[Label], guesses: Sequence[Span], day: Period, until: float) -> dict[str, Any]:
    """A day's lanes. Bars are whole, though they may reach into other days."""
    (start, end), activities = day, call.activities
    max_pauses = {key: activity.max_pause for key, activity in activities.items()}
    episodes = corrected(guesses, GroundTruth(labels), max_pauses, (LONG_AGO, now()))
    bars = editing.bars_of(labels, guesses, activities)
    pauses = (Stretch(episode.activity, *pause) for episode in episodes for pause in episode.pauses)
    return {
        "bars": [bar._asdict() for bar in bars if bar.start < end and bar.end > start],
        "pauses": [pause._asdict() for pause in pauses if pause.start < end and pause.end > start],
        "reviewed": editing.is_reviewed(labels, (start, until), activities),
        "revision": _revision(labels),
    }


async def edit(call: Call) -> dict[str, Any]:
    """The guesses come back with the edit, so that it applies to just what the person saw."""
    known = probatio.In(call.data.activities)
    guess = probatio.ExactSequence([str, probatio.Coerce(ActivityState), TIME, TIME, str])
    body = await call.body(
        {"date": cv.date, "until": TIME, "guesses": [guess], "revision": str, "activities": [known], "change": dict}
    )
    day, guesses = bounds_of(body["date"]), [Span(*one) for one in body["guesses"]]
    until = min(body["until"], day[1], now())
    # Checked here, because that reads the registry, and `apply` runs in the executor.
    undone = _change(call, body["change"]) if body["change"].get("type") == "undo" else Change([], [])

    def apply(labels: list[Label]) -> list[Label]:
        if _revision(labels) != body["revision"]:
            raise RefusedError(HTTPStatus.CONFLICT, _STALE)
        match body["change"].get("type"):
            case "review" if until > day[0]:
                return editing.review(labels, guesses, (day[0], until), [*dict.fromkeys(body["activities"])])
            case "unreview":
                return editing.unreview(labels, day)
            case "confirm":
                bar = _bar(_checked(body["change"], bar=dict)["bar"], known)
                return editing.confirm(labels, _stretch(Stretch(*bar[:3])))
            case "replace":
                fields = _checked(body["change"], bar=probatio.Maybe(dict), into=[dict])
                into = [Stretch(**_checked(one, activity=known, start=TIME, end=TIME)) for one in fields["into"]]
                old = _bar(fields["bar"], known) if fields["bar"] else None
                return editing.reshape(labels, old, [_stretch(one, old) for one in into])
            case "undo":
                return undone.applied_to(labels)
        raise MeanwhileError("there is no such change")

    period, store = label_range(guesses, day), call.data.labels
    undo = await store.async_edit(period, apply)
    return day_view(call, await store.async_between(*period), guesses, day, until) | {"undo": _as_dict(undo)}


async def answer(call: Call) -> dict[str, Any]:
    fields = await call.body({"activity": probatio.In(call.activities), "start": TIME, "end": TIME, "happened": bool})
    label = Label(**fields, source=Source.QUESTION)
    _stretch(Stretch(label.activity, *label.period))
    return {"undo": _as_dict(await call.data.labels.async_say(label))}


async def change_labels(call: Call) -> dict[str, Any]:
    """Add and remove labels just as they are given."""
    await call.data.labels.async_change(*_change(call, await call.body({"add": list, "remove": list})))
    return {}


def _revision(labels: Iterable[Label]) -> str:
    """Sure signs' labels are left out: they come at any time, and contradict nobody."""
    said = sorted((label.id, *label.period) for label in labels if label.by_person)
    return hashlib.sha256(repr(said).encode()).hexdigest()[:16]


def _checked(given: Mapping[str, Any], **fields: Any) -> dict[str, Any]:
    return dict(probatio.Schema(fields, required=True, extra=probatio.REMOVE_EXTRA)(given))


def _bar(given: Mapping[str, Any], activity: Any) -> Bar:
    kind = probatio.Coerce(BarKind)
    return Bar(**_checked(given, activity=activity, start=TIME, end=TIME, kind=kind, id=probatio.Maybe(_ID)))


def _stretch(stretch: Stretch, bar: Bar | None = None) -> Stretch:
    """Only a label of `start` with a duration reaches into the future already."""
    _check_length(stretch.start, stretch.end)
    if stretch.start >= now() or stretch.end > max(now() + _CLOCKS_APART_S, bar.end if bar else 0):
        raise MeanwhileError("a stretch cannot lie in the future")
    return stretch


def _check_length(start: float, end: float) -> None:
    if not 0 < end - start <= _LONGEST_LABEL_S:
        raise MeanwhileError("a label must end after it starts, and within a year")


def _change(call: Call, given: Mapping[str, Any]) -> Change:
    fields = {
        "id": _ID,
        "activity": probatio.In([*call.data.activities, REVIEWED]),
        "start": TIME,
        "end": TIME,
        "happened": bool,
        "source": probatio.Coerce(Source),
        probatio.Optional("covers"): probatio.Maybe([cv.slug]),
        probatio.Optional("origin"): probatio.Maybe(probatio.ExactSequence([TIME, TIME])),
    }
    checked = _checked(given, add=[fields], remove=[str])
    added = [Label.from_dict(one) for one in checked["add"]]
    for label in added:
        _check_length(*label.period)
    added = [review_until_now(one, call.activities) if one.activity == REVIEWED else one for one in added]
    return Change(added, checked["remove"])


def _as_dict(change: Change) -> dict[str, Any]:
    return {"type": "undo", "add": [label.to_dict() for label in change.added], "remove": change.removed}
