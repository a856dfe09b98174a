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
from ..engine.replay import WARM_UP_S, Replayer
from ..rows import Reader
from ..settings import Setup

_HOUR = 3600


async def async_preview(
    hass: HomeAssistant, setup: Setup, progress: Callable[[float], None]
) -> dict[str, list[float]] | None:
    """For each activity that was seen, its active seconds in each hour. None if there is no history."""
    today = dt_util.start_of_local_day()
    start, end = (today - timedelta(days=1)).timestamp(), today.timestamp()
    reader, zone, recorded = Reader(setup.references, setup.units), dt_util.get_default_time_zone(), False
    references = {entity_id: key for key in reader.numbers if (entity_id := entity_id_of(hass, key))}
    replayer = Replayer(await hass.async_add_executor_job(lambda: Recognizer(setup.model, zone, settling=False)))
    async for rows, until in async_backfill(hass, references, [], (start - WARM_UP_S, end)):
        await hass.async_add_executor_job(
            replayer.feed, await hass.async_add_executor_job(reader.readings, rows), until
        )
        recorded = recorded or bool(rows)
        progress(max(until - start, 0) / (end - start))
    hours, by_hour = range(int(start), int(end), _HOUR), defaultdict[str, list[float]](list)
    for span in (await hass.async_add_executor_job(replayer.timelines)).live:
        if span.state is State.ACTIVE and span.end > start:
            seconds = [max(min(span.end, hour + _HOUR) - max(span.start, hour), 0) for hour in hours]
            by_hour[span.activity] = [*map(sum, zip(seconds, by_hour[span.activity] or [0] * len(hours), strict=True))]
    return dict(sorted(by_hour.items())) if recorded else None
