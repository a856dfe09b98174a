"""The journal's rows, and their conversion to a model's readings."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from homeassistant.components.sensor.const import UNIT_CONVERTERS
from homeassistant.const import STATE_UNAVAILABLE

from ..engine.core.numbers import parse_number
from ..engine.core.units import is_power, to_standard
from ..engine.inputs.input import Reading


class JournalRow(NamedTuple):
    """An entity's state from `time` on. `unit` is the unit that the state was reported in."""

    time: float
    reference: str
    state: str
    by_automation: bool = False
    unit: str = ""


class Chunk(NamedTuple):
    """A part of a long period: the rows from the previous chunk up to `until`, in order of time."""

    rows: list[JournalRow]
    until: float


class RowConverter:
    """Converts rows to readings. A reading's `input` is an index into `references`, and its state is in `units`."""

    def __init__(self, references: Sequence[str | None], units: Mapping[str, str]) -> None:
        self.index_by_reference = {reference: index for index, reference in enumerate(references) if reference}
        self._units = units

    def readings(self, rows: Iterable[JournalRow]) -> list[Reading]:
        """Rows of other entities are skipped."""
        indexes, units = self.index_by_reference, self._units
        return [
            Reading(time, indexes[reference], convert_state(state, unit, units.get(reference, "")), by_automation)
            for time, reference, state, by_automation, unit in rows
            if reference in indexes
        ]


def gap_rows(references: Iterable[str], time: float) -> list[JournalRow]:
    """The rows that begin a gap: every entity becomes unavailable."""
    return [JournalRow(time, reference, STATE_UNAVAILABLE) for reference in references]


def convert_state(state: str, from_unit: str, to_unit: str) -> str:
    """If the units do not convert, the state is unchanged: such units are mostly two spellings of the same unit."""
    if from_unit == to_unit:
        return state
    if (conversion := _conversion(from_unit, to_unit)) is None or (number := parse_number(state)) is None:
        return state
    return f"{conversion.factor * number + conversion.offset:.10g}"


def can_convert(from_unit: str, to_unit: str) -> bool:
    return from_unit == to_unit or _conversion(from_unit, to_unit) is not None


class _Conversion(NamedTuple):
    factor: float
    offset: float


@lru_cache
def _conversion(from_unit: str, to_unit: str) -> _Conversion | None:
    if is_power(from_unit) and is_power(to_unit):
        return _Conversion(to_standard(1, from_unit) / to_standard(1, to_unit), 0)
    # Two converters accept °C. The converter for temperatures comes before the converter for their differences.
    for converter in UNIT_CONVERTERS.values():
        if from_unit and to_unit and {from_unit, to_unit} <= converter.VALID_UNITS:
            offset = converter.convert(0, from_unit, to_unit)
            return _Conversion(converter.convert(1, from_unit, to_unit) - offset, offset)
    return None
