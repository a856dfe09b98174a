"""The panel's Model page: which model runs, how well it does, and which activities need more labels."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

import probatio
from homeassistant.components.websocket_api.decorators import async_response, require_admin, websocket_command
from homeassistant.core import HomeAssistant

from ..config.entry import ResolvedEntry
from ..const import CONF_EARLIER, CONF_MODEL
from ..engine.core.periods import Periods, union
from ..engine.core.times import DAY
from ..engine.learning.labels import GroundTruth, Label
from ..engine.learning.scoring import periods_of, score_of
from ..engine.model.manifest import Score
from ..runtime.clock import now
from ..runtime.data import MeanwhileConfigEntry, MeanwhileData
from ..storage.journal import periods_of_days
from .activities import shown_activities
from .commands import Message, cancel_on_close, with_entry
from .local_days import latest_days
from .model import selected_model

_SCORED_DAYS = 7
_ENOUGH_STRETCHES = 8


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/report"})
@async_response
@cancel_on_close
@with_entry
async def ws_report(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> dict[str, Any]:
    """Score the reviewed days that the model has not learned from, or else give its training's held-out scores."""
    data = entry.runtime_data
    activities, labels = shown_activities(hass, data), await data.labels.async_between()
    resolved, reviewed = data.resolved, GroundTruth(labels).reviewed()
    journal_days = await hass.async_add_executor_job(data.journal.days)
    recorded = periods_of_days(journal_days) & Periods([(0, now())])
    fitted = periods_of_days(resolved.learned.labelled_days if resolved.learned else ())
    unseen = recorded - Periods(resolved.manifest.taught) - fitted
    scores, scored_days = await _async_scores(data, resolved, labels, reviewed & unseen, unseen)
    scores = scores if scored_days else resolved.manifest.scores
    earlier = entry.data.get(CONF_EARLIER)
    counts = Counter(label.activity for label in labels if label.happened)
    return {
        "model": _model_kind(resolved.model_file),
        "running": selected_model(entry),
        "earlier": None if earlier is None else _model_kind(earlier.get(CONF_MODEL)),
        "reviewed_days": round((reviewed & recorded).seconds / DAY, 1),
        "scored_days": scored_days,
        "activities": [
            {
                "name": activity.name,
                "known": resolved.model.knows(key),
                "labels": counts[key],
                "needs_labels": counts[key] < _ENOUGH_STRETCHES,
                "score": scores[key].to_dict() if key in scores else None,
            }
            for key, activity in activities.items()
        ],
    }


def _model_kind(file: str | None) -> str:
    return "trained" if file else "starter"


async def _async_scores(
    data: MeanwhileData, resolved: ResolvedEntry, labels: Sequence[Label], reviewed: Periods, unseen: Periods
) -> tuple[dict[str, Score], int]:
    """Score the latest days that have `reviewed` time. Also count the days that have reviewed time outside gaps."""
    days = [*islice(latest_days(reviewed), _SCORED_DAYS)]
    runs = Periods(days) & Periods([(0, now())])  # consecutive days share one warm-up
    replays = {run: await data.replays.async_replay(resolved, run) for run in runs}
    gaps, within = union(replayed.gaps for replayed in replays.values()), runs & unseen
    truth, scored_days = GroundTruth(labels, gaps), sum(bool((reviewed & Periods([day])) - gaps) for day in days)

    def predicted(activity: str) -> Periods:
        return union(periods_of(replayed.live, activity) & Periods([run]) for run, replayed in replays.items())

    scored = (key for key in resolved.activities if truth.scored(key) & within)
    return {key: score_of(truth, key, predicted(key), within) for key in scored}, scored_days
