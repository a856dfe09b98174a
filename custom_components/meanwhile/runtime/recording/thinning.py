"""Leaves out the jitter of numbers, the same for recognition and for the journal, so a replay gives what was shown."""

from collections.abc import Iterable

from ...config.entry import ResolvedEntry
from ...engine.inputs.input import Kind
from ...engine.inputs.jitter import JitterFilter
from ...storage.rows import Row, in_unit


class Thinning:
    """A sure sign may mean any one state, so its entity loses none."""

    def __init__(self, resolved: ResolvedEntry) -> None:
        signs, self._units = {sign.entity_id for sign in resolved.signs}, resolved.units
        numeric = (
            one for one in resolved.inputs if one.kind in (Kind.LOAD, Kind.AMBIENT) and one.entity_id not in signs
        )
        self._filters = {source.entity_id: JitterFilter(source) for source in numeric}
        self._asked: dict[str, Row] = {}
        self._kept: dict[str, Row] = {}

    def without_jitter(self, rows: Iterable[Row]) -> list[Row]:
        return [row for row in rows if self.latest(row) == row]

    def latest(self, row: Row) -> Row:
        """The row itself, or if that is jitter its entity's last row that was not. Asking twice changes nothing."""
        reference = row.reference
        if (jitter := self._filters.get(reference)) is None:
            return row
        if self._asked.get(reference) != row:
            self._asked[reference] = row
            if jitter.keeps(row.time, in_unit(row.state, row.unit, self._units[reference])):
                self._kept[reference] = row
        return self._kept[reference]
