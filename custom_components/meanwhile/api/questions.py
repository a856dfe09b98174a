"""The panel's Questions page: the recent stretches about which the model is least certain."""

from datetime import timedelta
from typing import Any

import probatio
from homeassistant.components.websocket_api.decorators import async_response, require_admin, websocket_command
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..engine.core.periods import Periods, union
from ..engine.learning.labels import GroundTruth
from ..engine.learning.questions import Question, best_questions, uncertain_periods
from ..runtime.clock import now
from ..runtime.data import MeanwhileConfigEntry
from .activities import shown_activities
from .commands import Message, cancel_on_close, with_entry
from .local_days import day_bounds

_DAYS = 3
_CACHED_S = 600  # the period's end is rounded down to this, so that a cached replay can be used


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/questions"})
@async_response
@cancel_on_close
@with_entry
async def ws_questions(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> list[dict[str, Any]]:
    data = entry.runtime_data
    start, _ = day_bounds(dt_util.now().date() - timedelta(days=_DAYS - 1))
    end, activities = now() // _CACHED_S * _CACHED_S, shown_activities(hass, data)
    truth, resolved = GroundTruth(await data.labels.async_between(start, now())), data.resolved
    known = {key: truth.known(key) for key in activities}
    if not (unanswered := union(Periods([(start, end)]) - answered for answered in known.values())):
        return []
    replayed, candidates = (
        await data.replays.async_replay(resolved, (float(unanswered.starts[0]), end)),
        list[Question](),
    )
    for activity, probabilities in zip(resolved.manifest.activities, replayed.probabilities.T, strict=True):
        if activity.id in activities:
            candidates += uncertain_periods(activity, replayed.times, probabilities, known[activity.id] | replayed.gaps)
    return [
        question._asdict() | {"name": activities[question.activity].name} for question in best_questions(candidates)
    ]
