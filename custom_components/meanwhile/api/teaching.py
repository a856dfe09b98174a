"""How the model is doing, what it would like to know, and changing it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from http import HTTPStatus
from itertools import islice
from typing import Any

import probatio
from homeassistant.util import dt as dt_util

from ..config.entry import inputs_of
from ..config.input_selection import async_why_not_the_starter
from ..config.model_inputs import found_inputs, problem_with
from ..config.model_selection import async_data_with_model, data_rolled_back
from ..const import CONF_EARLIER, CONF_MODEL
from ..engine.core.errors import MeanwhileError
from ..engine.core.periods import Period, Periods, union
from ..engine.core.times import DAY
from ..engine.learning.labels import GroundTruth, Label
from ..engine.learning.questions import Question, best_questions, doubts
from ..engine.learning.scoring import periods_of, score_of
from ..engine.model.manifest import Score
from ..runtime.clock import now
from ..runtime.data import MeanwhileData
from ..storage import model_store
from .call import Call, RefusedError, bounds_of

_ASKED_DAYS, _SCORED_DAYS = 3, 7
_ENOUGH_STRETCHES = 8
_FRESH_S = 600  # the days are replayed anew no more often than this


async def questions(call: Call) -> list[dict[str, Any]]:
    data, activities, today = call.data, call.activities, dt_util.now().date()
    start, end = bounds_of(today - timedelta(days=_ASKED_DAYS - 1))[0], now() // _FRESH_S * _FRESH_S
    truth, resolved = GroundTruth(await data.labels.async_between(start, now())), data.resolved
    known = {key: truth.known(key) for key in activities}
    if not (unanswered := union(Periods([(start, end)]) - answered for answered in known.values())):
        return []
    replayed, found = await data.replays.async_of(resolved, (float(unanswered.starts[0]), end)), list[Question]()
    for activity, probabilities in zip(resolved.manifest.activities, replayed.probabilities.T, strict=True):
        if activity.id in activities:
            found += doubts(activity, replayed.times, probabilities, known[activity.id] | replayed.gaps)
    return [one._asdict() | {"name": activities[one.activity].name} for one in best_questions(found)]


async def report(call: Call) -> dict[str, Any]:
    """Scores come from reviewed days that the model has not seen, or else from those held out in its training."""
    data, activities, labels = call.data, call.activities, await call.data.labels.async_between()
    manifest, truth = data.resolved.manifest, GroundTruth(labels)
    journalled = await call.hass.async_add_executor_job(data.journal.days)
    recorded = Periods((day * DAY, (day + 1) * DAY) for day in journalled) & Periods([(0, now())])
    reviewed, untaught = truth.reviewed() & recorded, recorded - Periods(manifest.taught)
    scores, days = await _scores(data, labels, truth.reviewed() & untaught, untaught)
    scores = scores if days else manifest.scores
    earlier = call.entry.data.get(CONF_EARLIER)
    counts = Counter(label.activity for label in labels if label.happened)
    return {
        "model": _kind(data.resolved.file),
        "running": _running(call),
        "earlier": None if earlier is None else _kind(earlier.get(CONF_MODEL)),
        "reviewed_days": round(reviewed.seconds / 86400, 1),
        "scored_days": days,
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
    model = await hass.async_add_executor_job(model_store.parsed, content)
    found = found_inputs(hass, model.manifest, {})
    if problem_with(hass, model.manifest, found):
        raise MeanwhileError("its inputs are not in this home; to say which entity each is, use Reconfigure")
    await call.data.coordinator.async_update_entry(await async_data_with_model(hass, call.entry, model, found))
    return {"missing": [source.entity_id for source in model.manifest.inputs if source.entity_id not in found]}


async def roll_back(call: Call) -> dict[str, Any]:
    """`running` is as the report gave it, so that a second click does not roll back the roll back."""
    running = (await call.body({probatio.Optional("running", default=_running(call)): str}))["running"]
    if CONF_EARLIER not in call.entry.data:
        raise MeanwhileError("there is no earlier model")
    data = data_rolled_back(call.entry.data)
    if CONF_MODEL in data:
        await call.hass.async_add_executor_job(model_store.read_kept, call.hass, data[CONF_MODEL])
    elif cause := await async_why_not_the_starter(call.hass, call.entry, [*inputs_of(call.entry).values()]):
        raise MeanwhileError(cause)
    if running != _running(call):
        raise RefusedError(HTTPStatus.CONFLICT, "another model runs by now, so nothing was changed")
    await call.data.coordinator.async_update_entry(data)
    return {}


def _running(call: Call) -> str:
    return str(call.entry.data.get(CONF_MODEL, "starter"))


def _kind(file: str | None) -> str:
    return "trained" if file else "starter"


def _latest_days(periods: Periods) -> Iterator[Period]:
    """The local days that these periods reach into, the latest first."""
    while periods:
        last = dt_util.utc_from_timestamp(periods.ends[-1] - 0.001)
        yield (day := bounds_of(dt_util.as_local(last).date()))
        periods &= Periods([(0, day[0])])


async def _scores(
    data: MeanwhileData, labels: Sequence[Label], reviewed: Periods, untaught: Periods
) -> tuple[dict[str, Score], int]:
    """The scores on the latest days that have `reviewed` time, and how many of those have some outside gaps."""
    days = [*islice(_latest_days(reviewed), _SCORED_DAYS)]
    runs = Periods(days) & Periods([(0, now())])  # days in a row share one warm-up
    replays = {run: await data.replays.async_of(data.resolved, run) for run in runs}
    gaps, within = union(one.gaps for one in replays.values()), runs & untaught
    truth, counted = GroundTruth(labels, gaps), sum(bool((reviewed & Periods([day])) - gaps) for day in days)

    def guessed(activity: str) -> Periods:
        return union(periods_of(one.live, activity) & Periods([run]) for run, one in replays.items())

    scored = (key for key in data.activities if truth.scored(key) & within)
    return {key: score_of(truth, key, guessed(key), within) for key in scored}, counted
