"""Fills the journal with the recorder's days from before an input was followed. Recognition does not wait for these.

Each day is written whole, and only for the inputs that lack it, so work that a restart breaks off is taken up again.
"""

from collections.abc import Callable, Mapping

from homeassistant.core import HomeAssistant

from ...config.entry import ResolvedEntry
from ...engine.core.periods import Period
from ...engine.core.times import DAY
from ...storage.journal import Journal, day_of
from ...storage.rows import Row
from .backfill import async_backfill
from .thinning import Thinning
from .write_buffer import WriteBuffer


async def async_fill_earlier_days(
    hass: HomeAssistant,
    journal: Journal,
    resolved: ResolvedEntry,
    references: Mapping[str, str],
    period: Period,
    wanted: Callable[[], bool],
) -> None:
    """The latest day first. `references` are by entity id, and `period` ends at a midnight of UTC."""
    run = hass.async_add_executor_job
    for day in reversed(range(day_of(period[0]), day_of(period[1]))):
        have, thinning, unsaved = await run(journal.references_on, day), Thinning(resolved), WriteBuffer()
        lacking = {entity_id: reference for entity_id, reference in references.items() if reference not in have}
        async for rows, _ in async_backfill(hass, lacking, [], (max(day * DAY, period[0]), (day + 1) * DAY)):
            if not wanted():
                return
            if rows:
                await run(_note, rows, thinning, unsaved)
        if unsaved.rows:
            await run(journal.add, unsaved.rows, [], 0, resolved.units)


def _note(rows: list[Row], thinning: Thinning, unsaved: WriteBuffer) -> None:
    for row in thinning.without_jitter(rows):
        unsaved.add(row)
