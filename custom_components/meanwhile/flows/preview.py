"""What the entities would have shown yesterday, from the recorder."""

from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..config.discovery import entity_id_of
from ..config.entry import ResolvedEntry
from ..engine.decoding.states import ActivityState
from ..engine.replay import WARM_UP_S, Replayer
from ..runtime.recording.backfill import async_backfill
from ..storage.rows import Reader

_HOUR = 3600


async def async_preview(
    hass: HomeAssistant, resolved: ResolvedEntry, progress: Callable[[float], None]
) -> dict[str, list[float]] | None:
    """For each activity that was seen, its active seconds in each hour. None if there is no history."""
    today = dt_util.start_of_local_day()
    start, end = (today - timedelta(days=1)).timestamp(), today.timestamp()
    reader, zone, recorded = Reader(resolved.references, resolved.units), dt_util.get_default_time_zone(), False
    references = {entity_id: key for key in reader.numbers if (entity_id := entity_id_of(hass, key))}
    replayer = await hass.async_add_executor_job(lambda: Replayer(resolved.model, zone, settling=False))
    async for rows, until in async_backfill(hass, references, [], (start - WARM_UP_S, end)):
        await hass.async_add_executor_job(
            replayer.feed, await hass.async_add_executor_job(reader.readings, rows), until
        )
        recorded = recorded or bool(rows)
        progress(max(until - start, 0) / (end - start))
    hours, by_hour = range(int(start), int(end), _HOUR), defaultdict[str, list[float]](list)
    for span in (await hass.async_add_executor_job(replayer.timelines)).live:
        if span.state is ActivityState.ACTIVE and span.end > start:
            seconds = [max(min(span.end, hour + _HOUR) - max(span.start, hour), 0) for hour in hours]
            by_hour[span.activity] = [*map(sum, zip(seconds, by_hour[span.activity] or [0] * len(hours), strict=True))]
    return dict(sorted(by_hour.items())) if recorded else None
