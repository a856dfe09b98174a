"""What the inputs did while Meanwhile was not listening, from the recorder."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, cast

from homeassistant.components.recorder import history
from homeassistant.const import COMPRESSED_STATE_LAST_UPDATED, COMPRESSED_STATE_STATE
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import DATA_INSTANCE, get_instance
from homeassistant.util.dt import utc_from_timestamp

from .const import LOGGER
from .engine.inputs import Reading

_PIECE_S = 2 * 3600
_PATIENCE_S = 60
_OVERLAP_S = 0.001  # the history API leaves out both ends of a period


async def async_backfill(
    hass: HomeAssistant, numbers: Mapping[str, int], present: Sequence[Reading], start: float, end: float
) -> AsyncIterator[tuple[list[Reading], float]]:
    """Readings from `start` to `end` in pieces, each with the time that it runs to.

    The `present` states are merged in for inputs that are not recorded. A reading given twice changes nothing.
    """
    recorded = bool(numbers) and await _recorder_is_ready(hass)
    first, waiting = True, list(present)
    while first or start < end:
        until = min(start + _PIECE_S, end)
        readings = []
        if recorded:
            try:
                readings = await get_instance(hass).async_add_executor_job(_read, hass, numbers, start, until, first)
            except Exception:  # whatever ails the recorder, the present states are enough to go on from
                if not present:
                    raise
                LOGGER.exception("The recorder could not be read, so Meanwhile goes on from the present states")
                recorded = False
        readings += [reading for reading in waiting if reading.time <= until]
        waiting = [reading for reading in waiting if reading.time > until]
        yield sorted(readings, key=lambda reading: reading.time), until
        first, start = False, until


async def _recorder_is_ready(hass: HomeAssistant) -> bool:
    if DATA_INSTANCE not in hass.data:
        return False
    recorder = get_instance(hass)
    try:
        async with asyncio.timeout(_PATIENCE_S):  # a migration can take hours
            if ready := await asyncio.shield(recorder.async_db_ready):
                await recorder.async_block_till_done()  # the last seconds are not committed yet
    except TimeoutError:
        LOGGER.warning("The recorder is busy, so Meanwhile goes on without what it has recorded")
        return False
    return ready


def _read(hass: HomeAssistant, numbers: Mapping[str, int], start: float, end: float, first: bool) -> list[Reading]:
    """Rows in [start, end), and for the first piece each entity's state at its start."""
    rows_by_entity = history.get_significant_states(
        hass,
        utc_from_timestamp(start - _OVERLAP_S),
        utc_from_timestamp(end),
        list(numbers),
        include_start_time_state=first,
        no_attributes=True,
        compressed_state_format=True,
    )
    return [
        Reading(row[COMPRESSED_STATE_LAST_UPDATED], numbers[entity_id], row[COMPRESSED_STATE_STATE] or "")
        for entity_id, rows in rows_by_entity.items()
        for row in cast(list[dict[str, Any]], rows)
        if first or row[COMPRESSED_STATE_LAST_UPDATED] >= start
    ]
