"""What the entities would have shown yesterday, from the recorder."""

from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..backfill import async_backfill
from ..discovery import entity_id_of
from ..engine.episodes import State
from ..engine.recognizer import Recognizer
from ..engine.timeline import spans_of
from ..settings import Setup

_HOUR = 3600
_WARM_UP_S = 6 * _HOUR


async def async_preview(
    hass: HomeAssistant, setup: Setup, progress: Callable[[float], None]
) -> dict[str, list[float]] | None:
    """For each activity that was seen, its active seconds in each hour. None if there is no history."""
    today = dt_util.start_of_local_day()
    start, end = (today - timedelta(days=1)).timestamp(), today.timestamp()
    entity_ids = (entity_id_of(hass, reference or "") for reference in setup.references)
    numbers = {entity_id: number for number, entity_id in enumerate(entity_ids) if entity_id}
    zone, events, recorded = dt_util.get_default_time_zone(), [], False
    recognizer = await hass.async_add_executor_job(lambda: Recognizer(setup.model, zone, settling=False))
    async for readings, until in async_backfill(hass, numbers, [], start - _WARM_UP_S, end):
        events += await hass.async_add_executor_job(recognizer.run, readings, until)
        recorded = recorded or bool(readings)
        progress(max(until - start, 0) / (end - start))
    hours, by_hour = range(int(start), int(end), _HOUR), defaultdict[str, list[float]](list)
    for span in spans_of(events, end):
        if span.state is State.ACTIVE and span.end > start:
            seconds = [max(min(span.end, hour + _HOUR) - max(span.start, hour), 0) for hour in hours]
            by_hour[span.activity] = [*map(sum, zip(seconds, by_hour[span.activity] or [0] * len(hours), strict=True))]
    return dict(sorted(by_hour.items())) if recorded else None
