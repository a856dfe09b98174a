"""How the model is doing, what it would like to know, and changing it."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from homeassistant.util import dt as dt_util

from .. import shelf
from ..const import CONF_EARLIER, CONF_MODEL
from ..engine.activities import REVIEWED
from ..engine.errors import MeanwhileError
from ..engine.manifest import Score
from ..engine.periods import Period, Periods, union
from ..engine.questions import Question, best_questions, doubts
from ..engine.scoring import periods_of, score
from ..flows.choosing import async_why_not_the_starter
from ..flows.model_inputs import found_inputs, problem_with
from ..household import Household
from ..labels import Label, periods_where
from ..listener import now
from ..models import async_data_with_model, async_use, data_rolled_back
from ..settings import inputs_of
from .call import Call, bounds_of

_ASKED_DAYS, _SCORED_DAYS = 3, 7
_ENOUGH_STRETCHES = 8
_FRESH_S = 600  # today is replayed anew no more often than this


async def questions(call: Call) -> list[dict[str, Any]]:
    household, activities, today = call.household, call.activities, dt_util.now().date()
    await household.diary.async_write()
    days = [bounds_of(today - timedelta(days=ago)) for ago in range(_ASKED_DAYS)]
    days[0] = days[0][0], max(now() // _FRESH_S * _FRESH_S, days[0][0])
    labels, setup, found = await household.labels.async_between(days[-1][0], now()), household.setup, list[Question]()
    reviewed = periods_where(labels, REVIEWED)
    for day in (day for day in days if Periods([day]) - reviewed):
        replayed = await household.replays.async_of(setup, day)
        for activity, chances in zip(setup.model.manifest.activities, replayed.chances.T, strict=True):
            answers = (periods_where(labels, activity.id, happened=answer) for answer in (True, False))
            found += doubts(activity, replayed.times, chances, union([reviewed, *answers]))
    best = best_questions(question for question in found if question.activity in activities)
    return [question._asdict() | {"name": activities[question.activity].name} for question in best]


async def report(call: Call) -> dict[str, Any]:
    """Scores come from reviewed days that the model has not seen, or else from those held out in its training."""
    household, activities, labels = call.household, call.activities, await call.household.labels.async_between()
    manifest, reviewed = household.setup.model.manifest, periods_where(labels, REVIEWED)
    fresh = (reviewed - Periods(manifest.taught)) & Periods([(0, now())])
    days = _last_days(fresh)
    scores = await _scores(household, fresh, days, labels) if days else manifest.scores
    earlier = call.entry.data.get(CONF_EARLIER)
    counts = Counter(label.activity for label in labels if label.happened)
    return {
        "model": _kind(household.setup.file),
        "earlier": None if earlier is None else _kind(earlier.get(CONF_MODEL)),
        "reviewed_days": round(reviewed.seconds / 86400, 1),
        "scored_days": len(days),
        "activities": [
            {
                "name": activity.name,
                "known": key in manifest.outputs,
                "labels": counts[key],
                "needs_labels": counts[key] < _ENOUGH_STRETCHES,
                "score": scores[key].to_dict() if key in scores else None,
            }
            for key, activity in activities.items()
        ],
    }


async def install(call: Call) -> dict[str, Any]:
    """Nothing changes until the whole file has come and has been tried."""
    hass, content = call.hass, await call.request.read()
    model = await hass.async_add_executor_job(shelf.parsed, content)
    found = found_inputs(hass, model.manifest, {})
    if problem_with(hass, model.manifest, found):
        raise MeanwhileError("its inputs are not in this home; to say which entity each is, use Reconfigure")
    await async_use(hass, call.entry, await async_data_with_model(hass, call.entry, model, found))
    return {"missing": [source.entity_id for source in model.manifest.inputs if source.entity_id not in found]}


async def roll_back(call: Call) -> dict[str, Any]:
    if CONF_EARLIER not in call.entry.data:
        raise MeanwhileError("there is no earlier model")
    data = data_rolled_back(call.entry.data)
    if CONF_MODEL in data:
        await call.hass.async_add_executor_job(shelf.read_kept, call.hass, data[CONF_MODEL])
    elif cause := await async_why_not_the_starter(call.hass, call.entry, [*inputs_of(call.entry).values()]):
        raise MeanwhileError(cause)
    await async_use(call.hass, call.entry, data)
    return {}


def _kind(file: str | None) -> str:
    return "trained" if file else "starter"


def _last_days(periods: Periods) -> list[Period]:
    """The latest local days that these periods reach into."""
    days: list[Period] = []
    while periods and len(days) < _SCORED_DAYS:
        last = dt_util.utc_from_timestamp(periods.ends[-1] - 0.001)
        days.insert(0, bounds_of(dt_util.as_local(last).date()))
        periods &= Periods([(0, days[0][0])])
    return days


async def _scores(
    household: Household, fresh: Periods, days: Sequence[Period], labels: Sequence[Label]
) -> dict[str, Score]:
    setup, scored = household.setup, fresh & Periods(days)
    replays = [(day, (await household.replays.async_of(setup, day)).live) for day in days]
    return {
        activity.id: score(
            periods_where(labels, activity.id) & scored,
            union(periods_of(spans, activity.id) & Periods([day]) for day, spans in replays) & scored,
        )
        for activity in setup.model.manifest.activities
    }
