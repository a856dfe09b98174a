"""Drops the jitter of numeric inputs. Recognition and the journal share the filters, so that a replay is exact."""

from collections.abc import Iterable

from ...config.entry import ResolvedEntry
from ...engine.inputs.input import Kind
from ...engine.inputs.jitter import JitterFilter
from ...storage.rows import JournalRow, convert_state


class JitterFilters:
    """One filter for each numeric input. A sure sign's entity gets none, because the sign may match any exact state."""

    def __init__(self, resolved: ResolvedEntry) -> None:
        sign_references = {sign.key for sign in resolved.signs}
        self._units = resolved.unit_by_reference
        self._filters: dict[str, JitterFilter] = {
            reference: JitterFilter(source)
            for reference, source in resolved.entry_inputs.items()
            if source.kind in (Kind.LOAD, Kind.AMBIENT) and reference not in sign_references
        }
        self._last_seen: dict[str, JournalRow] = {}
        self._last_kept: dict[str, JournalRow] = {}

    def without_jitter(self, rows: Iterable[JournalRow]) -> list[JournalRow]:
        return [row for row in rows if self.filter(row) == row]

    def filter(self, row: JournalRow) -> JournalRow:
        """Return the row, or the entity's last kept row if this row is only jitter.

        Passing the same row again gives the same result, so two listeners can share the filters.
        """
        reference = row.reference
        if (jitter_filter := self._filters.get(reference)) is None:
            return row
        if self._last_seen.get(reference) != row:
            self._last_seen[reference] = row
            if jitter_filter.keeps(row.time, convert_state(row.state, row.unit, self._units[reference])):
                self._last_kept[reference] = row
        return self._last_kept[reference]
