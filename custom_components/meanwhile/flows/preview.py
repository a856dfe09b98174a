"""Replays yesterday from the recorder, to show during set-up what Meanwhile would have recognised."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..config.entry import ResolvedEntry
from ..config.ids import entity_id_of
from ..engine.core.times import HOUR
from ..engine.decoding.states import ActivityState
from ..engine.decoding.timeline import Span
from ..engine.replay import WARM_UP_S, Replayer
from ..runtime.recording.recorder_history import async_read_history
from ..storage.rows import RowConverter


async def async_preview(
    hass: HomeAssistant, resolved: ResolvedEntry, on_progress: Callable[[float], None]
) -> dict[str, list[float]] | None:
    """By activity id, the active seconds in each hour of yesterday. None if the recorder has no history."""
    today = dt_util.start_of_local_day()
    start, end = (today - timedelta(days=1)).timestamp(), today.timestamp()
    reader, zone = (
        RowConverter(resolved.reading_references, resolved.unit_by_reference),
        dt_util.get_default_time_zone(),
    )
    reference_by_entity_id = {
        entity_id: reference
        for reference in resolved.reference_by_key.values()
        if (entity_id := entity_id_of(hass, reference))
    }
    replayer = await hass.async_add_executor_job(lambda: Replayer(resolved.model, zone, settling=False))
    has_history = False
    async for rows, until in async_read_history(hass, reference_by_entity_id, [], (start - WARM_UP_S, end)):
        readings = await hass.async_add_executor_job(reader.readings, rows)
        await hass.async_add_executor_job(replayer.feed, readings, until)
        has_history = has_history or bool(rows)
        on_progress(max(until - start, 0) / (end - start))
    if not has_history:
        return None
    timelines = await hass.async_add_executor_job(replayer.timelines)
    return _active_seconds_by_hour(timelines.live, start, end)


def _active_seconds_by_hour(spans: Iterable[Span], start: float, end: float) -> dict[str, list[float]]:
    hours, by_activity = range(int(start), int(end), HOUR), dict[str, list[float]]()
    for span in spans:
        if span.state is ActivityState.ACTIVE and span.end > start:
            seconds = by_activity.setdefault(span.activity, [0] * len(hours))
            for index, hour in enumerate(hours):
                seconds[index] += max(min(span.end, hour + HOUR) - max(span.start, hour), 0)
    return dict(sorted(by_activity.items()))
