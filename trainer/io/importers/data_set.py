"""What an importer gathers, and how it is written out."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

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


@dataclass
class DataSet:
    """Events are kept as three columns, since there can be millions.

    `unused` lists, for each reason, the places of what could not be used.
    """

    times: "array[float]" = field(default_factory=lambda: array("d"))
    entity_ids: list[str] = field(default_factory=list)
    states: list[str] = field(default_factory=list)
    entities: dict[str, EntityInfo] = field(default_factory=dict)
    labels: set[tuple[str, float, float]] = field(default_factory=set)
    reviewed: list[Period] = field(default_factory=list)
    unused: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def read_names(self, path: Path | None) -> dict[int, str]:
        names = dict[int, str]()
        for line in lines_of(path) if path else ():
            if not (name := numbered_name(line)):
                self.unused["not a number and a name"].append(line.place)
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

    def add_label(self, name: str, start: float, end: float, place: str) -> None:
        activity = id_for(name)
        try:
            check_id(activity)
        except MeanwhileError:
            self.unused["a name that cannot be an activity's"].append(place)
            return
        if end <= start:
            self.unused["a label that does not end after it starts"].append(place)
        elif activity not in _NO_ACTIVITY:
            self.labels.add((activity, start, end))

    def write(self, folder: Path) -> None:
        if not self.times:
            reasons = "".join(f"; {reason} ({places[0]})" for reason, places in self.unused.items())
            raise MeanwhileError(f"the files hold no sensor event in this format{reasons}")
        in_order = sorted(self.labels, key=lambda label: (*label[1:], label[0]))
        spans = [(REVIEWED, *period) for period in sorted({*self.reviewed})] + in_order
        folder.mkdir(parents=True, exist_ok=True)
        write_csv(folder / "history.csv", history.COLUMNS, self._rows())
        write_csv(
            folder / "labels.csv", label_rows.COLUMNS, ((name, iso(start), iso(end)) for name, start, end in spans)
        )
        write_entities(folder / "entities.csv", sorted(self.entities.values()))

    def _rows(self) -> Iterator[tuple[str, str, str]]:
        """In a history an entity's first row is no change. So a switch first gets the state that it changed from."""
        order = np.argsort(self.times, kind="stable").data
        start, firsts = self.times[order[0]], {self.entity_ids[row]: row for row in reversed(order)}
        for entity_id, row in sorted(firsts.items()):
            if self.times[row] > start and self.states[row] in _OPPOSITE:
                yield entity_id, _OPPOSITE[self.states[row]], iso(start)
        for row in order:
            yield self.entity_ids[row], self.states[row], iso(self.times[row])
