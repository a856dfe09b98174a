"""The history file: `entity_id,state,last_changed`, as the History panel downloads it."""

import math
import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meanwhile.engine.core import limits
from meanwhile.engine.core.csv_text import iso, unguarded
from meanwhile.engine.core.numbers import parse_number
from meanwhile.engine.core.periods import Period, Periods
from meanwhile.engine.core.times import DAY
from meanwhile.engine.inputs.gaps import gaps_in
from meanwhile.engine.inputs.input import NO_INFORMATION, Reading

from .hourly_means import count_hourly_means
from .states import States, looks_like_date
from .table import FileError, Table, truth_in
from .times import Times

COLUMNS = ("entity_id", "state", "last_changed")
ENTITY_ID = re.compile(r"\w+\.\w+")

_LONGEST_SPAN = limits.HISTORY_YEARS * 365.25 * DAY
_ROWS_AT_ONCE = 65536


@dataclass(frozen=True)
class History:
    """Rows in order of time. `entities` and `states` hold positions in `entity_ids` and `state_texts`.

    `hourly_means` is the time before them for which the file had only those, and which was left out.
    """

    entity_ids: list[str]
    state_texts: list[str]
    times: NDArray[np.float64]
    entities: NDArray[np.int32]
    states: NDArray[np.int32]
    by_automation: NDArray[np.bool_]
    hourly_means: Period | None = None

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
        times, entities, states, by_automation = (column[rows] for column in self._columns)
        return History(self.entity_ids, self.state_texts, times, entities, states, by_automation)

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

    def gaps(self, entity_ids: Sequence[str], until: float) -> Periods:
        """When none of these entities had a state."""
        # Only the rows at which an entity falls silent or comes back matter, and they are few.
        order = np.argsort(self.entities, kind="stable")
        silent = np.array([text in NO_INFORMATION for text in self.state_texts])[self.states[order]]
        turns = np.concatenate([[True], np.diff(silent) | (np.diff(self.entities[order]) != 0)])
        return gaps_in(self.only(np.sort(order[turns])).readings(entity_ids, until), self.start, until)


def read_history(path: Path, zone: tzinfo) -> History:
    if path.stat().st_size > limits.HISTORY_BYTES:
        raise FileError(path, None, f"the file is larger than the limit of {limits.HISTORY_BYTES // 2**30} GiB")
    table = Table(path, COLUMNS, ["by_automation"])
    clock = Times(zone, lambda: (cells[2] for _, cells in table))
    entity_ids, state_texts = dict[str, int](), dict[str, int]()
    times, entities, states, automated = array("d"), array("i"), array("i"), array("b")
    earliest, latest = math.inf, -math.inf
    for line, (entity_text, state_text, time_text, by_automation) in table:
        entity_id = entity_text.lower()
        try:
            if entity_id not in entity_ids and not ENTITY_ID.fullmatch(entity_id):
                raise ValueError(f"'{entity_text}' is not an entity id")
            automated.append(truth_in(by_automation, blank=False))
            time = clock.read(time_text)
        except ValueError as error:
            raise FileError(path, line, error) from error
        if not earliest <= time <= latest:
            earliest, latest = min(earliest, time), max(latest, time)
            if latest - earliest > _LONGEST_SPAN:
                other = iso(earliest if time == latest else latest)
                raise FileError(
                    path, line, f"{time_text} is further from {other} than the limit of {limits.HISTORY_YEARS} years"
                )
        times.append(time)
        entities.append(entity_ids.setdefault(entity_id, len(entity_ids)))
        states.append(state_texts.setdefault(state_text, len(state_texts)))
    if not times:
        raise FileError(path, None, "there are no rows under the header")
    columns = np.asarray(times), np.asarray(entities), np.asarray(states), np.asarray(automated, bool)
    as_written = History(list(entity_ids), [unguarded(text).lower() for text in state_texts], *columns)
    return _without_hourly_means(_in_order(_with_plain_states(as_written, table)), path)


def _without_hourly_means(history: History, path: Path) -> History:
    numbers = np.array([parse_number(text) is not None for text in history.state_texts])
    if not (count := count_hourly_means(history.times, numbers[history.states])):
        return history
    if count == len(history.times):
        raise FileError(path, None, "it holds only hourly means; download days that the recorder still keeps")
    recorded = history.only(np.flatnonzero(~numbers[history.states] | (np.arange(len(history.times)) >= count)))
    return replace(recorded.between(history.times[count], math.inf), hourly_means=(history.start, history.times[count]))


def _with_plain_states(history: History, table: Table) -> History:
    """Each distinct state of each entity is read once."""
    reader, texts = States(history.state_texts, table.separator), history.state_texts
    pairs = history.entities.astype(np.int64) << 32 | history.states
    distinct, plain, numbers = np.unique(pairs), dict[str, int](), list[int]()
    for _, of_entity in groupby(distinct.tolist(), lambda pair: pair >> 32):
        written = [texts[pair & 0xFFFFFFFF] for pair in of_entity]
        own_marks = reader.marks_in(written)
        try:
            for text in written:
                numbers.append(plain.setdefault(reader.read(text, own_marks), len(plain)))
        except ValueError as error:
            line, _ = next(islice(table, int((pairs == distinct[len(numbers)]).argmax()), None))
            raise FileError(table.path, line, error) from error
    states = np.array(numbers, np.int32)[distinct.searchsorted(pairs)]
    history = replace(history, state_texts=list(plain), states=states)
    if (row := _date_among_numbers(history)) is not None:
        line, (_, text, *_) = next(islice(table, row, None))
        cause = f"'{text}' looks like a number that a spreadsheet turned into a date; use the download as it came"
        raise FileError(table.path, line, cause)
    return history


def _date_among_numbers(history: History) -> int | None:
    """The first row with such a state, of an entity that also has numbers."""
    dates = np.array([looks_like_date(text) for text in history.state_texts])
    if not dates.any():
        return None
    numbers = np.array([parse_number(text) is not None for text in history.state_texts])
    rows = np.flatnonzero(dates[history.states] & np.isin(history.entities, history.entities[numbers[history.states]]))
    return int(rows[0]) if len(rows) else None


def _in_order(history: History) -> History:
    """By time, and with each row once. Rows of one instant keep the order in which they happened."""
    by_entity = np.argsort(history.entities, kind="stable")
    same_entity, moves = np.diff(history.entities[by_entity]) == 0, np.diff(history.times[by_entity])
    newest_first = (moves[same_entity] < 0).sum() > (moves[same_entity] > 0).sum()
    # An entity's changes in one instant are a run. Where downloads overlap, that instant has a run in each.
    goes_on = same_entity & (moves == 0)
    repeats = by_entity[1:][goes_on & (np.diff(history.states[by_entity]) == 0)]
    runs = np.empty(len(by_entity), np.int32)
    runs[by_entity] = np.cumsum(np.concatenate([[True], ~goes_on]), dtype=np.int32)
    del by_entity, same_entity, moves, goes_on
    kept = _first_tellings(history, runs)
    kept[repeats] = False
    rows = np.flatnonzero(kept)[:: -1 if newest_first else 1]
    return history.only(rows[np.argsort(history.times[rows], kind="stable")])


def _first_tellings(history: History, runs: NDArray[np.int32]) -> NDArray[np.bool_]:
    """For each row, whether no earlier run has the same entity, time and state."""
    order = np.lexsort((history.states, history.times, history.entities))
    new = np.zeros(len(order), bool)
    new[0] = True
    for column in (history.entities, history.times, history.states):
        new[1:] |= np.diff(column[order]) != 0
    kept = np.empty(len(order), bool)
    kept[order] = runs[order] == runs[order[new]][np.cumsum(new, dtype=np.int32) - 1]
    return kept
