"""What the inputs did while Meanwhile was not listening, from the recorder; and the gaps in that."""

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
from ...storage.rows import Row, gap_rows
from ..clock import now

_PIECE_S = 2 * 3600
_PATIENCE_S = 60
_TICK_S = 0.001  # the history API leaves out both ends of a period


class _Coverage(NamedTuple):
    """The recorder has what happened from `start` on, but for the `outages`, in which Home Assistant was down."""

    start: float
    outages: list[Period]


async def async_backfill(
    hass: HomeAssistant, references: Mapping[str, str], present: Sequence[Row], period: Period, heard_until: float = 0
) -> AsyncIterator[tuple[list[Row], float]]:
    """The period's rows in pieces, each with the time that it runs to. `references` are by entity id.

    The `present` states are merged in for inputs that are not recorded. A row given twice changes nothing.
    `heard_until` is when Meanwhile last listened, if it ever has.
    """
    (start, end), everything = period, {*references.values(), *(row.reference for row in present)}
    coverage = await _async_coverage(hass) if references else None
    recorded_from = min(max(coverage.start, start), end) if coverage else end
    if heard_until and recorded_from - heard_until > LONGEST_RESTART_S:
        yield gap_rows(everything, heard_until + _TICK_S), heard_until + _TICK_S
        start = recorded_from
    waiting = [row._replace(time=max(row.time, start)) for row in present]
    for down, up in coverage.outages if coverage else ():
        known_until = max(down, heard_until) if heard_until < up else down
        if start < up <= now() and down < end and up - known_until > LONGEST_RESTART_S:
            waiting += gap_rows(everything, max(known_until + _TICK_S, start))
    first = True
    while first or start < end:
        until, rows = min(start + _PIECE_S, end) if coverage else end, []
        try:
            if coverage and until >= recorded_from:
                rows = await get_instance(hass).async_add_executor_job(_read, hass, references, start, until, first)
        except Exception:  # whatever ails the recorder, the present states are enough to go on from
            if not present:
                raise
            LOGGER.exception("The recorder could not be read, so Meanwhile goes on from the present states")
            until = end
            if end - start > LONGEST_RESTART_S:
                waiting = gap_rows(everything, start + _TICK_S)
        rows += [row for row in waiting if row.time <= until]
        waiting = [row for row in waiting if row.time > until]
        yield sorted(rows, key=attrgetter("time")), until
        first, start = False, until
    yield [row._replace(time=end) for row in present], end


async def _async_coverage(hass: HomeAssistant) -> _Coverage | None:
    if DATA_INSTANCE not in hass.data:
        return None
    recorder = get_instance(hass)
    try:
        async with asyncio.timeout(_PATIENCE_S):  # a migration can take hours
            if not await asyncio.shield(recorder.async_db_ready):
                return None
            await recorder.async_block_till_done()  # the last seconds are not committed yet
        return await recorder.async_add_executor_job(_coverage, hass)
    except TimeoutError:
        LOGGER.warning("The recorder is busy, so Meanwhile goes on without what it has recorded")
    except Exception:
        LOGGER.exception("The recorder could not be read, so Meanwhile goes on without what it has recorded")
    return None


def _coverage(hass: HomeAssistant) -> _Coverage | None:
    """The history API does not tell when the recorder ran, so this asks the recorder's own tables."""
    with session_scope(hass=hass, read_only=True) as session:
        times = session.query(States.last_updated_ts).filter(States.last_updated_ts.is_not(None))
        if (oldest := times.order_by(States.last_updated_ts).limit(1).scalar()) is None:
            return None
        outages = []
        for run, following in pairwise(session.query(RecorderRuns).order_by(RecorderRuns.run_id).all()):
            up = process_timestamp(following.start).timestamp()
            if run.end and not run.closed_incorrect:
                down = process_timestamp(run.end).timestamp()
            else:  # after a crash, the last state of any entity is the last sign of life
                earlier = times.filter(States.last_updated_ts < up).order_by(States.last_updated_ts.desc())
                down = earlier.limit(1).scalar() or oldest
            outages.append((down, up))
    return _Coverage(oldest, outages)


def _read(hass: HomeAssistant, references: Mapping[str, str], start: float, end: float, first: bool) -> list[Row]:
    """Rows in [start, end), and for the first piece each entity's state at its start."""
    rows_by_entity = history.get_significant_states(
        hass,
        utc_from_timestamp(start - _TICK_S),
        utc_from_timestamp(end),
        list(references),
        include_start_time_state=first,
        compressed_state_format=True,
    )
    return [
        Row(
            max(row[COMPRESSED_STATE_LAST_UPDATED], start),
            references[entity_id],
            row[COMPRESSED_STATE_STATE] or "",
            unit=str(row[COMPRESSED_STATE_ATTRIBUTES].get(ATTR_UNIT_OF_MEASUREMENT) or ""),
        )
        for entity_id, rows in rows_by_entity.items()
        for row in cast(list[dict[str, Any]], rows)
        if first or row[COMPRESSED_STATE_LAST_UPDATED] >= start
    ]
