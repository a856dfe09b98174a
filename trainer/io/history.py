"""The history file: `entity_id,state,last_changed`, as the History panel downloads it."""

import math
import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meanwhile.engine.core import limits
from meanwhile.engine.core.csv_text import iso, unescaped
from meanwhile.engine.core.numbers import parse_number
from meanwhile.engine.core.periods import Period, Periods
from meanwhile.engine.core.times import DAY
from meanwhile.engine.inputs.gaps import gaps_in
from meanwhile.engine.inputs.input import NO_INFORMATION, Reading

from .hourly_means import count_hourly_means
from .states import StateParser, looks_like_date
from .table import FileError, Table, parse_boolean
from .times import TimeParser

COLUMNS = ("entity_id", "state", "last_changed")
ENTITY_ID = re.compile(r"\w+\.\w+")

_MAX_SPAN_S = limits.HISTORY_YEARS * 365.25 * DAY
_BATCH_ROWS = 65536


@dataclass(frozen=True)
class History:
    """A history as columns [rows], in order of time. `entities` and `states` index `entity_ids` and `state_texts`.

    `hourly_means` is the earlier period that was left out, because the file had only hourly means for it.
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

    def since(self, start: float) -> History:
        """The rows from `start` on, preceded by each entity's last earlier row."""
        first = int(np.searchsorted(self.times, start))
        _, from_the_end = np.unique(self.entities[:first][::-1], return_index=True)
        return self.select(np.concatenate([np.sort(first - 1 - from_the_end), np.arange(first, len(self.times))]))

    def between(self, start: float, end: float) -> History:
        """The period as a download would have it: each entity's first row is its state at `start`."""
        kept = self.select(np.flatnonzero(self.times < end)).since(start)
        return replace(kept, times=kept.times.clip(start))

    def select(self, rows: NDArray[np.int64]) -> History:
        """Select rows by index."""
        times, entities, states, by_automation = (column[rows] for column in self._columns)
        return History(self.entity_ids, self.state_texts, times, entities, states, by_automation)

    @property
    def _columns(self) -> tuple[NDArray[Any], ...]:
        return self.times, self.entities, self.states, self.by_automation

    def readings(self, entity_ids: Sequence[str], until: float) -> Iterator[Reading]:
        """The readings of these entities. `Reading.input` is the position in `entity_ids`."""
        number_of = {entity_id: number for number, entity_id in enumerate(entity_ids)}
        numbers = [number_of.get(entity_id) for entity_id in self.entity_ids]
        count = int(np.searchsorted(self.times, until, "right"))
        for first in range(0, count, _BATCH_ROWS):
            rows = slice(first, min(first + _BATCH_ROWS, count))
            for time, entity, state, automated in zip(
                *(column[rows].tolist() for column in self._columns), strict=True
            ):
                if (number := numbers[entity]) is not None:
                    yield Reading(time, number, self.state_texts[state], automated)

    def gaps(self, entity_ids: Sequence[str], until: float) -> Periods:
        """The periods in which none of these entities had a state."""
        # Only the few rows at which an entity becomes unavailable or available matter.
        order = np.argsort(self.entities, kind="stable")
        unavailable = np.array([text in NO_INFORMATION for text in self.state_texts])[self.states[order]]
        transitions = np.concatenate([[True], np.diff(unavailable) | (np.diff(self.entities[order]) != 0)])
        return gaps_in(self.select(np.sort(order[transitions])).readings(entity_ids, until), self.start, until)


def read_history(path: Path, zone: tzinfo) -> History:
    if path.stat().st_size > limits.HISTORY_BYTES:
        raise FileError(path, None, f"the file is larger than the limit of {limits.HISTORY_BYTES // 2**30} GiB")
    table = Table(path, COLUMNS, ["by_automation"])
    time_parser = TimeParser(zone, lambda: table.cells_in("last_changed"))
    entity_ids, state_texts = dict[str, int](), dict[str, int]()
    times, entities, states, automated = array("d"), array("i"), array("i"), array("b")
    earliest, latest = math.inf, -math.inf
    for line, (entity_text, state_text, time_text, by_automation) in table:
        entity_id = entity_text.lower()
        try:
            if entity_id not in entity_ids and not ENTITY_ID.fullmatch(entity_id):
                raise ValueError(f"'{entity_text}' is not an entity id")
            automated.append(parse_boolean(by_automation, blank=False))
            time = time_parser.parse(time_text)
        except ValueError as error:
            raise FileError(path, line, error) from error
        if not earliest <= time <= latest:
            earliest, latest = min(earliest, time), max(latest, time)
            if latest - earliest > _MAX_SPAN_S:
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
    as_written = History(list(entity_ids), [unescaped(text).lower() for text in state_texts], *columns)
    return _without_hourly_means(_sorted_and_deduplicated(_with_parsed_states(as_written, table)), path)


def _without_hourly_means(history: History, path: Path) -> History:
    numbers = np.array([parse_number(text) is not None for text in history.state_texts])
    if not (count := count_hourly_means(history.times, numbers[history.states])):
        return history
    if count == len(history.times):
        raise FileError(path, None, "it holds only hourly means; download days that the recorder still keeps")
    recorded = history.select(np.flatnonzero(~numbers[history.states] | (np.arange(len(history.times)) >= count)))
    return replace(recorded.between(history.times[count], math.inf), hourly_means=(history.start, history.times[count]))


def _with_parsed_states(history: History, table: Table) -> History:
    """Undo a spreadsheet's formatting of the states. Each distinct pair of entity and state is parsed once."""
    state_parser, texts = StateParser(history.state_texts, table.separator), history.state_texts
    pairs = history.entities.astype(np.int64) << 32 | history.states
    distinct, parsed, numbers = np.unique(pairs), dict[str, int](), list[int]()
    for _, of_entity in groupby(distinct.tolist(), lambda pair: pair >> 32):
        written = [texts[pair & 0xFFFFFFFF] for pair in of_entity]
        entity_marks = state_parser.marks_in(written)
        try:
            for text in written:
                numbers.append(parsed.setdefault(state_parser.parse(text, entity_marks), len(parsed)))
        except ValueError as error:
            line, _ = table.locate(int((pairs == distinct[len(numbers)]).argmax()), "state")
            raise FileError(table.path, line, error) from error
    states = np.array(numbers, np.int32)[distinct.searchsorted(pairs)]
    history = replace(history, state_texts=list(parsed), states=states)
    if (row := _date_among_numbers(history)) is not None:
        line, text = table.locate(row, "state")
        cause = f"'{text}' looks like a number that a spreadsheet turned into a date; use the download as it came"
        raise FileError(table.path, line, cause)
    return history


def _date_among_numbers(history: History) -> int | None:
    """The first row whose state looks like a date, of an entity that also has numbers."""
    dates = np.array([looks_like_date(text) for text in history.state_texts])
    if not dates.any():
        return None
    numbers = np.array([parse_number(text) is not None for text in history.state_texts])
    rows = np.flatnonzero(dates[history.states] & np.isin(history.entities, history.entities[numbers[history.states]]))
    return int(rows[0]) if len(rows) else None


def _sorted_and_deduplicated(history: History) -> History:
    """Sort by time and drop repeated rows. Rows with the same time keep the order in which they happened."""
    by_entity = np.argsort(history.entities, kind="stable")
    same_entity, time_steps = np.diff(history.entities[by_entity]) == 0, np.diff(history.times[by_entity])
    newest_first = (time_steps[same_entity] < 0).sum() > (time_steps[same_entity] > 0).sum()
    # A run is an entity's consecutive rows with the same time. Overlapping downloads each have a copy of the run.
    same_run = same_entity & (time_steps == 0)
    repeats = by_entity[1:][same_run & (np.diff(history.states[by_entity]) == 0)]
    runs = np.empty(len(by_entity), np.int32)
    runs[by_entity] = np.cumsum(np.concatenate([[True], ~same_run]), dtype=np.int32)
    del by_entity, same_entity, time_steps, same_run
    kept = _first_occurrences(history, runs)
    kept[repeats] = False
    rows = np.flatnonzero(kept)[:: -1 if newest_first else 1]
    return history.select(rows[np.argsort(history.times[rows], kind="stable")])


def _first_occurrences(history: History, runs: NDArray[np.int32]) -> NDArray[np.bool_]:
    """[rows]: whether no earlier run has the same entity, time and state."""
    order = np.lexsort((history.states, history.times, history.entities))
    new = np.zeros(len(order), bool)
    new[0] = True
    for column in (history.entities, history.times, history.states):
        new[1:] |= np.diff(column[order]) != 0
    kept = np.empty(len(order), bool)
    kept[order] = runs[order] == runs[order[new]][np.cumsum(new, dtype=np.int32) - 1]
    return kept
