"""Reads the inputs' history from the recorder as rows, with a gap wherever the recorder has no data."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple, cast

from homeassistant.components.recorder import history
from homeassistant.components.recorder.db_schema import RecorderRuns, States
from homeassistant.components.recorder.models import process_timestamp
from homeassistant.const import (
    ATTR_UNIT_OF_MEASUREMENT,
    COMPRESSED_STATE_ATTRIBUTES,
    COMPRESSED_STATE_LAST_UPDATED,
    COMPRESSED_STATE_STATE,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import DATA_INSTANCE, get_instance, session_scope
from homeassistant.util.dt import utc_from_timestamp

from ...const import LOGGER, LONGEST_RESTART_S
from ...engine.core.periods import Period
from ...storage.rows import Chunk, JournalRow, gap_rows
from ..clock import now

_CHUNK_S = 2 * 3600
_RECORDER_TIMEOUT_S = 60
_TICK_S = 0.001  # the journal's resolution


class _Coverage(NamedTuple):
    """The recorder has data from `start` on, except for the `outages`, in which Home Assistant was down."""

    start: float
    outages: list[Period]


async def async_read_history(
    hass: HomeAssistant,
    references: Mapping[str, str],
    present: Sequence[JournalRow],
    period: Period,
    last_running: float = 0,
) -> AsyncIterator[Chunk]:
    """Yield the period's rows in chunks. `references` are by entity id.

    The `present` states are merged in, for inputs that the recorder excludes. A row may come twice, which is harmless.
    `last_running` is when Meanwhile last listened, or 0 if it never has.
    """
    (start, end), all_references = period, {*references.values(), *(row.reference for row in present)}
    coverage = await _async_coverage(hass) if references else None
    recorded_from = min(max(coverage.start, start), end) if coverage else end
    if last_running and recorded_from - last_running > LONGEST_RESTART_S:
        yield Chunk(gap_rows(all_references, last_running + _TICK_S), last_running + _TICK_S)
        start = recorded_from
    # The rows that do not come from the recorder. Each joins the chunk that its time falls in.
    extra_rows = [row._replace(time=max(row.time, start)) for row in present]
    for gap_start in _gap_starts(coverage.outages if coverage else [], (start, end), last_running):
        extra_rows += gap_rows(all_references, gap_start)
    is_first = True
    while is_first or start < end:
        until, rows = min(start + _CHUNK_S, end) if coverage else end, []
        try:
            if coverage and until >= recorded_from:
                rows = await get_instance(hass).async_add_executor_job(
                    _read_chunk, hass, references, start, until, is_first
                )
        except Exception:  # the recorder can fail in any way, and the present states are enough to continue
            if not present:
                raise
            LOGGER.exception("The recorder could not be read, so Meanwhile goes on from the present states")
            until = end
            if end - start > LONGEST_RESTART_S:
                extra_rows = gap_rows(all_references, start + _TICK_S)
        rows += [row for row in extra_rows if row.time <= until]
        extra_rows = [row for row in extra_rows if row.time > until]
        yield Chunk(sorted(rows, key=attrgetter("time")), until)
        is_first, start = False, until
    yield Chunk([row._replace(time=end) for row in present], end)


def _gap_starts(outages: Sequence[Period], period: Period, last_running: float) -> list[float]:
    """The start of each outage that overlaps the period and is longer than a restart."""
    (start, end), starts = period, []
    for down, up in outages:
        # After a crash, Meanwhile may have been listening later than the recorder's last state.
        known_until = max(down, last_running) if last_running < up else down
        if start < up <= now() and down < end and up - known_until > LONGEST_RESTART_S:
            starts.append(max(known_until + _TICK_S, start))
    return starts


async def _async_coverage(hass: HomeAssistant) -> _Coverage | None:
    """None if the recorder is absent, empty, busy or failing."""
    if DATA_INSTANCE not in hass.data:
        return None
    recorder = get_instance(hass)
    try:
        async with asyncio.timeout(_RECORDER_TIMEOUT_S):  # a migration can take hours
            if not await asyncio.shield(recorder.async_db_ready):
                return None
            await recorder.async_block_till_done()  # the last seconds are not committed yet
        return await recorder.async_add_executor_job(_query_coverage, hass)
    except TimeoutError:
        LOGGER.warning("The recorder is busy, so Meanwhile goes on without what it has recorded")
    except Exception:
        LOGGER.exception("The recorder could not be read, so Meanwhile goes on without what it has recorded")
    return None


def _query_coverage(hass: HomeAssistant) -> _Coverage | None:
    """Query the recorder's tables directly, because the history API does not say when the recorder ran."""
    with session_scope(hass=hass, read_only=True) as session:
        times = session.query(States.last_updated_ts).filter(States.last_updated_ts.is_not(None))
        if (oldest := times.order_by(States.last_updated_ts).limit(1).scalar()) is None:
            return None
        outages = []
        for run, next_run in pairwise(session.query(RecorderRuns).order_by(RecorderRuns.run_id).all()):
            up = process_timestamp(next_run.start).timestamp()
            if run.end and not run.closed_incorrect:
                down = process_timestamp(run.end).timestamp()
            else:  # a crash leaves no end time, so use the last recorded state of any entity
                earlier = times.filter(States.last_updated_ts < up).order_by(States.last_updated_ts.desc())
                down = earlier.limit(1).scalar() or oldest
            outages.append((down, up))
    return _Coverage(oldest, outages)


def _read_chunk(
    hass: HomeAssistant, references: Mapping[str, str], start: float, end: float, is_first: bool
) -> list[JournalRow]:
    """The rows in [start, end). The first chunk also has each entity's state at `start`."""
    rows_by_entity = history.get_significant_states(
        hass,
        utc_from_timestamp(start - _TICK_S),  # the history API excludes both ends of a period
        utc_from_timestamp(end),
        list(references),
        include_start_time_state=is_first,
        compressed_state_format=True,
    )
    return [
        JournalRow(
            max(row[COMPRESSED_STATE_LAST_UPDATED], start),
            references[entity_id],
            row[COMPRESSED_STATE_STATE] or "",
            unit=str(row[COMPRESSED_STATE_ATTRIBUTES].get(ATTR_UNIT_OF_MEASUREMENT) or ""),
        )
        for entity_id, rows in rows_by_entity.items()
        for row in cast(list[dict[str, Any]], rows)
        if is_first or row[COMPRESSED_STATE_LAST_UPDATED] >= start
    ]
