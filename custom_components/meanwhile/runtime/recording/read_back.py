"""Reads a long period of the journal in chunks, so that a replay takes little memory."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import suppress
from functools import partial
from operator import attrgetter

from homeassistant.core import HomeAssistant

from ...engine.core.periods import Period
from ...storage.database import STORAGE_ERRORS
from ...storage.journal import Journal
from ...storage.rows import Chunk, JournalRow

_CHUNK_S = 2 * 3600


async def async_read_chunks(
    hass: HomeAssistant, journal: Journal, references: Collection[str], period: Period, unwritten: Sequence[JournalRow]
) -> AsyncIterator[Chunk]:
    """Yield at least one chunk, which begins with each entity's state. The `unwritten` rows are merged in.

    A part of the journal that cannot be read gives no rows.
    """
    start, end = period
    unwritten = [row._replace(time=max(row.time, start)) for row in unwritten]
    is_first = True
    while is_first or start < end:
        until, rows = min(start + _CHUNK_S, end), []
        with suppress(*STORAGE_ERRORS):
            read = partial(journal.rows, references, start, until, initial_states=is_first)
            rows = await hass.async_add_executor_job(read)
        if extra := [row for row in unwritten if start <= row.time < until]:
            rows = sorted([*rows, *extra], key=attrgetter("time"))
        yield Chunk(rows, until)
        is_first, start = False, until
