"""Collects an importer's events, entities and labels, and writes them as CSV files."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.activities import REVIEWED, check_id, id_for
from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.periods import Period
from meanwhile.engine.inputs.roles import EntityInfo

from .. import history, label_rows
from ..entities import write_entities
from ..output import write_csv
from .lines import lines_of, numbered_name

_NO_ACTIVITY = {"other", "other_activity", "idle"}
_OPPOSITE = {"on": "off", "off": "on"}


class ImportedLabel(NamedTuple):
    activity: str
    start: float
    end: float


@dataclass
class DataSet:
    """Events are kept as three columns, because there can be millions.

    `skipped` has, for each reason, the locations of the lines that could not be used.
    """

    times: array[float] = field(default_factory=lambda: array("d"))
    entity_ids: list[str] = field(default_factory=list)
    states: list[str] = field(default_factory=list)
    entities: dict[str, EntityInfo] = field(default_factory=dict)
    labels: set[ImportedLabel] = field(default_factory=set)
    reviewed: list[Period] = field(default_factory=list)
    skipped: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def read_names(self, path: Path | None) -> dict[int, str]:
        names = dict[int, str]()
        for line in lines_of(path) if path else ():
            if not (name := numbered_name(line)):
                self.skipped["not a number and a name"].append(line.location)
            names |= name
        return names

    def add_entity(self, entity: EntityInfo) -> str:
        # A spreadsheet would take a name that begins with = or @ for a formula.
        self.entities[entity.entity_id] = entity._replace(name=entity.name.lstrip("=+-@ \t"))
        return entity.entity_id

    def add_event(self, time: float, entity_id: str, state: str) -> None:
        self.times.append(time)
        self.entity_ids.append(entity_id)
        self.states.append(state)

    def add_label(self, name: str, start: float, end: float, location: str) -> None:
        activity = id_for(name)
        try:
            check_id(activity)
        except MeanwhileError:
            self.skipped["a name that cannot be an activity's"].append(location)
            return
        if end <= start:
            self.skipped["a label that does not end after it starts"].append(location)
        elif activity not in _NO_ACTIVITY:
            self.labels.add(ImportedLabel(activity, start, end))

    def write(self, folder: Path) -> None:
        if not self.times:
            reasons = "".join(f"; {reason} ({locations[0]})" for reason, locations in self.skipped.items())
            raise MeanwhileError(f"the files hold no sensor event in this format{reasons}")
        in_order = sorted(self.labels, key=attrgetter("start", "end", "activity"))
        spans = [ImportedLabel(REVIEWED, *period) for period in sorted({*self.reviewed})] + in_order
        folder.mkdir(parents=True, exist_ok=True)
        write_csv(folder / "history.csv", history.COLUMNS, self._rows())
        write_csv(
            folder / "labels.csv", label_rows.COLUMNS, ((name, iso(start), iso(end)) for name, start, end in spans)
        )
        write_entities(folder / "entities.csv", sorted(self.entities.values()))

    def _rows(self) -> Iterator[tuple[str, str, str]]:
        """The history's rows. An entity's first row counts as no change, so a switch first gets its opposite state."""
        order = np.argsort(self.times, kind="stable").data
        start, first_rows = self.times[order[0]], {self.entity_ids[row]: row for row in reversed(order)}
        for entity_id, row in sorted(first_rows.items()):
            if self.times[row] > start and self.states[row] in _OPPOSITE:
                yield entity_id, _OPPOSITE[self.states[row]], iso(start)
        for row in order:
            yield self.entity_ids[row], self.states[row], iso(self.times[row])
