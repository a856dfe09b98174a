"""Reads a CSV file as people save it: any usual separator and letter case, empty rows, a title above the header."""

import csv
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache, partial
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from meanwhile.engine.core.errors import MeanwhileError

from .encoding import UNKNOWN_ENCODING, encoding_of

_SEPARATORS = ",;\t|"
_MAX_LINES_ABOVE_HEADER = 50
_MAX_LINE_LENGTH = 2**16
# A spreadsheet translates TRUE and FALSE.
BOOLEANS = {
    **dict.fromkeys(["true", "wahr", "vrai", "waar", "verdadero", "verdadeiro", "vero"], True),
    **dict.fromkeys(["false", "falsch", "faux", "onwaar", "falso"], False),
}
_SYNONYMS = {"name": ["friendly_name"], "area": ["area_id", "area_name", "room"], "unit": ["unit_of_measurement"]}
_BOOLEAN_CELLS = BOOLEANS | {"1": True, "yes": True, "0": False, "no": False}


class FileError(MeanwhileError):
    def __init__(self, path: Path, line: int | None, cause: object) -> None:
        super().__init__(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


class _Header(NamedTuple):
    line: int
    separator: str
    columns: list[str]


class Table:
    """Iterating yields (line number, cells): the required columns, then the optional ones, stripped.

    `found_columns` are the requested columns that any header has had so far.
    """

    def __init__(self, path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> None:
        if not path.is_file():
            raise FileError(path, None, "it is read more than once, so it must be a file and not a pipe")
        self.path, self._encoding = path, encoding_of(path)
        self._required, self._columns = required, (*required, *optional)
        self.found_columns = set[str]()
        self._header_line, self.separator, header = self._find_header()
        self._positions = self._positions_in(header, self._header_line)

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        lines = islice(self._lines(), self._header_line, None)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        pick, padding = itemgetter(*self._positions), [""] * (max(self._positions) + 2)
        try:
            for row in reader:
                line, cells = self._header_line + reader.line_num, [*map(str.strip, pick(row + padding))]
                if _column_name(cells[0]) in self._columns and self._required[0] in (
                    header := [*map(_column_name, row)]
                ):
                    # Downloads that were pasted together each have a header, and perhaps other columns.
                    positions = self._positions_in(header, line)
                    pick, padding = itemgetter(*positions), [""] * (max(positions) + 2)
                elif any(cells):
                    yield line, cells
        except csv.Error as error:
            raise FileError(self.path, self._header_line + reader.line_num, f"not valid CSV ({error})") from error

    def cells_in(self, *columns: str) -> Iterator[str]:
        """Every cell of these columns, row by row."""
        positions = [self._columns.index(name) for name in columns]
        return (cells[position] for _, cells in self for position in positions)

    def locate(self, row: int, column: str) -> tuple[int, str]:
        """The line number of a row, counted from 0, and its cell in that column. For error messages."""
        line, cells = next(islice(self, row, None))
        return line, cells[self._columns.index(column)]

    def _lines(self) -> Iterator[str]:
        try:
            with self.path.open(encoding=self._encoding, newline="") as file:
                for number, line in enumerate(iter(partial(file.readline, _MAX_LINE_LENGTH), ""), 1):
                    if len(line) == _MAX_LINE_LENGTH:
                        raise FileError(
                            self.path, number, f"a line of {_MAX_LINE_LENGTH:,} characters is no row of CSV"
                        )
                    yield line
        except UnicodeError as error:
            raise FileError(self.path, None, UNKNOWN_ENCODING) from error

    def _find_header(self) -> _Header:
        """The first line and separator that give the most of the required columns.

        csv.Sniffer is no help: it gives up on a title above the header, and on rows of different lengths.
        """
        candidates = [
            _Header(number, separator, [_column_name(cell) for cell in line.split(separator)])
            for number, line in enumerate(islice(self._lines(), _MAX_LINES_ABOVE_HEADER), 1)
            for separator in _SEPARATORS
        ]
        if not candidates:
            raise FileError(self.path, None, "the file is empty")
        return max(candidates, key=lambda header: len({*self._required} & {*header.columns}))

    def _positions_in(self, header: list[str], line: int) -> list[int]:
        """Each column's position in the header, or -1 for a missing optional column."""
        for name in self._columns:
            if name in self._required and name not in header:
                cause = f"the column '{name}' is missing; the header needs {', '.join(self._required)}"
                raise FileError(self.path, line, cause)
            if header.count(name) > 1:
                raise FileError(self.path, line, f"the column '{name}' is there twice")
        others = [name for name in header if name not in self._columns]
        for name in self._columns:
            if name not in header and (misspelt := _misspelling_of(name, others)):
                raise FileError(self.path, line, f"is the column '{misspelt}' meant as '{name}'? Rename or remove it")
        self.found_columns |= {*header} & {*self._columns}
        return [header.index(name) if name in header else -1 for name in self._columns]


def _misspelling_of(column: str, others: Sequence[str]) -> str | None:
    """The name among `others` that looks meant as `column`. A misspelt optional column would be silently ignored."""
    near = [name for name in others if name in _SYNONYMS.get(column, ()) or sorted(name) == sorted(column)]
    return next(iter(near + get_close_matches(column, others, cutoff=0.87)), None)


def parse_boolean(cell: str, *, blank: bool) -> bool:
    """Parse a true or false cell. An empty cell gives `blank`."""
    if cell and cell.lower() not in _BOOLEAN_CELLS:
        raise ValueError(f"'{cell}' is neither true nor false")
    return _BOOLEAN_CELLS[cell.lower()] if cell else blank


@lru_cache(4096)
def _column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", normalize("NFKC", cell).strip().strip('"\ufeff').strip().lower())
