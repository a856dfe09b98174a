"""Fills the journal with the recorder's days from before an input's warm-up. Recognition does not wait for these.

Each day is written in one transaction, and only for the inputs that lack the day. So the work resumes after a restart.
"""

from collections.abc import Callable, Mapping

from homeassistant.core import HomeAssistant

from ...config.entry import ResolvedEntry
from ...engine.core.periods import Period
from ...engine.core.times import DAY
from ...storage.journal import Journal, day_of
from ...storage.rows import JournalRow
from .jitter_filters import JitterFilters
from .recorder_history import async_read_history
from .write_buffer import WriteBuffer


async def async_fill_earlier_days(
    hass: HomeAssistant,
    journal: Journal,
    resolved: ResolvedEntry,
    references: Mapping[str, str],
    period: Period,
    is_cancelled: Callable[[], bool],
) -> None:
    """Fill the latest day first. `references` are by entity id, and `period` ends at a UTC midnight."""
    start, end = period
    for day in reversed(range(day_of(start), day_of(end))):
        stored = await hass.async_add_executor_job(journal.references_on, day)
        missing = {entity_id: reference for entity_id, reference in references.items() if reference not in stored}
        filters, buffer = JitterFilters(resolved), WriteBuffer()
        async for chunk in async_read_history(hass, missing, [], (max(day * DAY, start), (day + 1) * DAY)):
            if is_cancelled():
                return
            if chunk.rows:
                await hass.async_add_executor_job(_buffer_rows, chunk.rows, filters, buffer)
        if buffer.rows:
            await hass.async_add_executor_job(journal.add, buffer.rows, [], 0, resolved.unit_by_reference)


def _buffer_rows(rows: list[JournalRow], filters: JitterFilters, buffer: WriteBuffer) -> None:
    for row in filters.without_jitter(rows):
        buffer.add(row)
