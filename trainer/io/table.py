"""Reads a CSV file as people save it: any usual separator and letter case, empty rows, a title above the header."""

import csv
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache, partial
from itertools import islice
from operator import itemgetter
from pathlib import Path
from unicodedata import normalize

from meanwhile.engine.core.errors import MeanwhileError

from .encoding import UNKNOWN_ENCODING, encoding_of

_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_LONGEST_LINE = 2**16
# A spreadsheet translates TRUE and FALSE.
BOOLEANS = {
    **dict.fromkeys(["true", "wahr", "vrai", "waar", "verdadero", "verdadeiro", "vero"], True),
    **dict.fromkeys(["false", "falsch", "faux", "onwaar", "falso"], False),
}
_OTHER_NAMES = {"name": ["friendly_name"], "area": ["area_id", "area_name", "room"], "unit": ["unit_of_measurement"]}
_TRUTHS = BOOLEANS | {"1": True, "yes": True, "0": False, "no": False}


class FileError(MeanwhileError):
    def __init__(self, path: Path, line: int | None, cause: object) -> None:
        super().__init__(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


class Table:
    """Iterating gives (line number, cells): the required columns, then the optional ones, stripped.

    `found` are those of the columns that a header has had so far.
    """

    def __init__(self, path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> None:
        if not path.is_file():
            raise FileError(path, None, "it is read more than once, so it must be a file and not a pipe")
        self.path, self._encoding = path, encoding_of(path)
        self._required, self._columns = required, (*required, *optional)
        self.found = set[str]()
        self._header_line, self.separator, header = self._find_header()
        self._positions = self._positions_in(header, self._header_line)

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        lines = islice(self._lines(), self._header_line, None)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        pick, padding = itemgetter(*self._positions), [""] * (max(self._positions) + 2)
        try:
            for row in reader:
                line, cells = self._header_line + reader.line_num, [*map(str.strip, pick(row + padding))]
                if _column(cells[0]) in self._columns and self._required[0] in (header := [*map(_column, row)]):
                    # Downloads that were pasted together each have a header, and perhaps other columns.
                    positions = self._positions_in(header, line)
                    pick, padding = itemgetter(*positions), [""] * (max(positions) + 2)
                elif any(cells):
                    yield line, cells
        except csv.Error as error:
            raise FileError(self.path, self._header_line + reader.line_num, f"not valid CSV ({error})") from error

    def _lines(self) -> Iterator[str]:
        try:
            with self.path.open(encoding=self._encoding, newline="") as file:
                for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), ""), 1):
                    if len(line) == _LONGEST_LINE:
                        raise FileError(self.path, number, f"a line of {_LONGEST_LINE:,} characters is no row of CSV")
                    yield line
        except UnicodeError as error:
            raise FileError(self.path, None, UNKNOWN_ENCODING) from error

    def _find_header(self) -> tuple[int, str, list[str]]:
        """The first line with the most of the required columns."""
        candidates = [
            (number, separator, [_column(cell) for cell in line.split(separator)])
            for number, line in enumerate(islice(self._lines(), _LINES_ABOVE_HEADER), 1)
            for separator in _SEPARATORS
        ]
        if not candidates:
            raise FileError(self.path, None, "the file is empty")
        return max(candidates, key=lambda candidate: len({*self._required} & {*candidate[2]}))

    def _positions_in(self, header: list[str], line: int) -> list[int]:
        """-1 for an optional column that is not there."""
        for name in self._columns:
            if name in self._required and name not in header:
                cause = f"the column '{name}' is missing; the header needs {', '.join(self._required)}"
                raise FileError(self.path, line, cause)
            if header.count(name) > 1:
                raise FileError(self.path, line, f"the column '{name}' is there twice")
        others = [name for name in header if name not in self._columns]
        for name in self._columns:
            if name not in header and (meant := _meant_as(name, others)):
                raise FileError(self.path, line, f"is the column '{meant}' meant as '{name}'? Rename or remove it")
        self.found |= {*header} & {*self._columns}
        return [header.index(name) if name in header else -1 for name in self._columns]


def _meant_as(column: str, others: Sequence[str]) -> str | None:
    """A misspelt optional column would otherwise be ignored in silence."""
    near = [name for name in others if name in _OTHER_NAMES.get(column, ()) or sorted(name) == sorted(column)]
    return next(iter(near + get_close_matches(column, others, cutoff=0.87)), None)


def truth_in(cell: str, *, blank: bool) -> bool:
    if cell and cell.lower() not in _TRUTHS:
        raise ValueError(f"'{cell}' is neither true nor false")
    return _TRUTHS[cell.lower()] if cell else blank


@lru_cache(4096)
def _column(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", normalize("NFKC", cell).strip().strip('"\ufeff').strip().lower())
