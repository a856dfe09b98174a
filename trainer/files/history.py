"""The history file: `entity_id,state,last_changed`, as the History panel downloads it."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meanwhile.engine import limits
from meanwhile.engine.cells import iso, unguarded
from meanwhile.engine.features import DAY
from meanwhile.engine.inputs import Reading

from .table import FileError, Table, truth_in
from .times import Times

COLUMNS = ("entity_id", "state", "last_changed")
ENTITY_ID = re.compile(r"\w+\.\w+")

_COMMA_NUMBER = re.compile(r"[-+]?[\d.]*\d,\d[\d,.]*(e[-+]?\d+)?")
_SPREADSHEET_STATES = {"true": "on", "false": "off"}
_YEAR = 365.25 * DAY
_ROWS_AT_ONCE = 65536


@dataclass(frozen=True)
class History:
    """Rows in order of time. `entities` and `states` hold positions in `entity_ids` and `state_texts`."""

    entity_ids: list[str]
    state_texts: list[str]
    times: NDArray[np.float64]
    entities: NDArray[np.int32]
    states: NDArray[np.int32]
    by_automation: NDArray[np.bool_]

    @property
    def start(self) -> float:
        return float(self.times[0])

    @property
    def end(self) -> float:
        return float(self.times[-1])

    def since(self, start: float) -> "History":
        """The rows from `start` on, after each entity's last row before it."""
        first = int(np.searchsorted(self.times, start))
        _, from_the_end = np.unique(self.entities[:first][::-1], return_index=True)
        return self.only(np.concatenate([np.sort(first - 1 - from_the_end), np.arange(first, len(self.times))]))

    def between(self, start: float, end: float) -> "History":
        """As it would be downloaded: each entity's first row is its state at `start`."""
        kept = self.only(np.flatnonzero(self.times < end)).since(start)
        return replace(kept, times=kept.times.clip(start))

    def only(self, rows: NDArray[np.int64]) -> "History":
        return History(self.entity_ids, self.state_texts, *(column[rows] for column in self._columns))

    @property
    def _columns(self) -> tuple[NDArray[Any], ...]:
        return self.times, self.entities, self.states, self.by_automation

    def readings(self, entity_ids: Sequence[str], until: float) -> Iterator[Reading]:
        """Of these entities, numbered in that order."""
        number_of = {entity_id: number for number, entity_id in enumerate(entity_ids)}
        numbers = [number_of.get(entity_id) for entity_id in self.entity_ids]
        count = int(np.searchsorted(self.times, until, "right"))
        for first in range(0, count, _ROWS_AT_ONCE):
            rows = slice(first, min(first + _ROWS_AT_ONCE, count))
            for time, entity, state, automated in zip(*(one[rows].tolist() for one in self._columns), strict=True):
                if (number := numbers[entity]) is not None:
                    yield Reading(time, number, self.state_texts[state], automated)


def read_history(path: Path, zone: tzinfo) -> History:
    if path.stat().st_size > limits.HISTORY_BYTES:
        raise FileError(path, None, f"the file is larger than the limit of {limits.HISTORY_BYTES // 2**30} GiB")
    table = Table(path, COLUMNS, ["by_automation"])
    clock = Times(zone, lambda: (cells[2] for _, cells in table))
    entity_ids, state_texts = dict[str, int](), dict[str, int]()
    times, entities, states, automated = array("d"), array("i"), array("i"), array("b")
    for line, (entity_text, state_text, time_text, by_automation) in table:
        entity_id, state = entity_text.lower(), unguarded(state_text).lower()
        try:
            if entity_id not in entity_ids and not ENTITY_ID.fullmatch(entity_id):
                raise ValueError(f"'{entity_text}' is not an entity id")
            automation = truth_in(by_automation, blank=False)
            times.append(clock.read(time_text))
            state = _plain_number(state, table.separator) if "," in state else _SPREADSHEET_STATES.get(state, state)
        except ValueError as error:
            raise FileError(path, line, error) from error
        if abs(times[-1] - times[0]) > limits.HISTORY_YEARS * _YEAR:
            cause = f"{time_text} is further from {iso(times[0])} than the limit of {limits.HISTORY_YEARS} years"
            raise FileError(path, line, cause)
        entities.append(entity_ids.setdefault(entity_id, len(entity_ids)))
        states.append(state_texts.setdefault(state, len(state_texts)))
        automated.append(automation)
    if not times:
        raise FileError(path, None, "there are no rows under the header")
    if max(times) - min(times) > limits.HISTORY_YEARS * _YEAR:
        raise FileError(path, None, f"the history spans more than the limit of {limits.HISTORY_YEARS} years")
    columns = np.asarray(times), np.asarray(entities), np.asarray(states), np.asarray(automated, bool)
    return _in_order(History(list(entity_ids), list(state_texts), *columns))


def _in_order(history: History) -> History:
    rows = np.arange(len(history.times))
    moves = np.diff(history.times)[np.diff(history.entities) == 0]
    if (moves < 0).sum() > (moves > 0).sum():
        rows = rows[::-1]  # newest first, so rows of the same instant are too
    return history.only(rows[np.argsort(history.times[rows], kind="stable")])


def _plain_number(state: str, separator: str) -> str:
    """A number as a spreadsheet writes it where the comma is the decimal mark or groups thousands."""
    if not _COMMA_NUMBER.fullmatch(state):
        return state
    if state.rfind(".") > state.rfind(",") or state.count(",") > 1:
        return state.replace(",", "")
    if separator != ";" and re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", state):
        raise ValueError(f"cannot tell whether the comma in '{state}' is a decimal mark; write numbers like 1234.5")
    return state.replace(".", "").replace(",", ".")
