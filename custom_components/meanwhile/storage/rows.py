"""An entity's changes as they are heard and stored, and how they become a model's readings."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from homeassistant.components.sensor.const import UNIT_CONVERTERS
from homeassistant.const import STATE_UNAVAILABLE

from ..engine.core.numbers import parse_number
from ..engine.core.units import is_power, to_standard
from ..engine.inputs.input import Reading


class Row(NamedTuple):
    """`unit` is the one that the state was reported in."""

    time: float
    reference: str
    state: str
    by_automation: bool = False
    unit: str = ""


class Reader:
    """Numbers rows as `references` are numbered, and gives each number in its input's unit, by reference."""

    def __init__(self, references: Sequence[str | None], units: Mapping[str, str]) -> None:
        self.numbers = {reference: number for number, reference in enumerate(references) if reference}
        self._units = units

    def readings(self, rows: Iterable[Row]) -> list[Reading]:
        numbers, units = self.numbers, self._units
        return [
            Reading(time, numbers[reference], in_unit(state, unit, units.get(reference, "")), by_automation)
            for time, reference, state, by_automation, unit in rows
            if reference in numbers
        ]


def gap_rows(references: Iterable[str], time: float) -> list[Row]:
    """A gap is stored as what it is: from this time on, no entity has a state."""
    return [Row(time, reference, STATE_UNAVAILABLE) for reference in references]


def in_unit(state: str, unit: str, wanted: str) -> str:
    """Units that do not convert are mostly two spellings of one, so the number then stays as it is."""
    if unit == wanted or not (line := _conversion(unit, wanted)) or (number := parse_number(state)) is None:
        return state
    return f"{line[0] * number + line[1]:.10g}"


def converts(unit: str, wanted: str) -> bool:
    return unit == wanted or _conversion(unit, wanted) is not None


@lru_cache
def _conversion(unit: str, wanted: str) -> tuple[float, float] | None:
    """A factor and an offset. Of the two converters that know °C, the first is the one for temperatures."""
    if is_power(unit) and is_power(wanted):
        return to_standard(1, unit) / to_standard(1, wanted), 0
    for converter in UNIT_CONVERTERS.values():
        if unit and wanted and {unit, wanted} <= converter.VALID_UNITS:
            offset = converter.convert(0, unit, wanted)
            return converter.convert(1, unit, wanted) - offset, offset
    return None
