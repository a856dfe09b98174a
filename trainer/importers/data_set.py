"""What an importer gathers, and how it is written out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from meanwhile.engine.activities import REVIEWED, check_id, id_for
from meanwhile.engine.cells import iso
from meanwhile.engine.errors import MeanwhileError
from meanwhile.engine.periods import Period
from meanwhile.engine.roles import Entity

from ..files import entities, history, labels
from ..files.output import write_csv

# As in "10<tab>go-to-bed", and in MATLAB's "[10] 'go to bed'".
_NUMBERED_NAME = re.compile(r"\W*(\d+)[\]:.,;\s]+['\"]?([^\d\s'\"].*?)['\"]?")
_NO_ACTIVITY = {"other", "other_activity", "idle"}


class Row(NamedTuple):
    time: float
    entity_id: str
    state: str


class Line(NamedTuple):
    path: Path
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"{self.path.name}, line {self.number}"


def lines_of(path: Path) -> Iterator[Line]:
    """Without the empty ones. These files are ASCII but for stray bytes, which must not stop an import."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        yield from (Line(path, number, text.strip()) for number, text in enumerate(file, 1) if text.strip())


def numbered_name(text: str) -> dict[int, str]:
    found = _NUMBERED_NAME.fullmatch(text)
    return {int(found[1]): found[2]} if found else {}


@dataclass
class DataSet:
    """`unused` lists, for each reason, the places of what could not be used."""

    rows: list[Row] = field(default_factory=list)
    entities: dict[str, Entity] = field(default_factory=dict)
    labels: list[tuple[str, float, float]] = field(default_factory=list)
    reviewed: list[Period] = field(default_factory=list)
    unused: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def read_names(self, path: Path | None) -> dict[int, str]:
        names = dict[int, str]()
        for line in lines_of(path) if path else ():
            if not (name := numbered_name(line.text)):
                self.unused["not a number and a name"].append(line.place)
            names |= name
        return names

    def add_entity(self, entity: Entity) -> str:
        # A spreadsheet would take a name that begins with = or @ for a formula.
        self.entities[entity.entity_id] = entity._replace(name=entity.name.lstrip("=+-@ \t"))
        return entity.entity_id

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
            self.labels.append((activity, start, end))

    def write(self, folder: Path) -> None:
        if not self.rows:
            reasons = "".join(f"; {reason} ({places[0]})" for reason, places in self.unused.items())
            raise MeanwhileError(f"the files hold no sensor event in this format{reasons}")
        rows = sorted(self.rows, key=lambda row: row.time)
        spans = [(REVIEWED, *period) for period in self.reviewed] + sorted(self.labels, key=lambda label: label[1])
        folder.mkdir(parents=True, exist_ok=True)
        write_csv(folder / "history.csv", history.COLUMNS, ((r.entity_id, r.state, iso(r.time)) for r in _opened(rows)))
        write_csv(folder / "labels.csv", labels.COLUMNS, ((name, iso(start), iso(end)) for name, start, end in spans))
        described = (entity[: len(entities.COLUMNS)] for _, entity in sorted(self.entities.items()))
        write_csv(folder / "entities.csv", entities.COLUMNS, described)


def _opened(rows: list[Row]) -> list[Row]:
    """In a history an entity's first row is no change. So a switch is first given the state that it changed from."""
    opposite: Mapping[str, str] = {"on": "off", "off": "on"}
    first = {row.entity_id: row for row in reversed(rows)}.values()
    start = rows[0].time
    return [
        Row(start, row.entity_id, opposite[row.state]) for row in first if row.time > start and row.state in opposite
    ] + rows
