"""Reads a CSV file as people save it: any usual separator and letter case, empty rows, a title above the header."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path

from meanwhile.engine.errors import MeanwhileError

_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 50
# A spreadsheet translates TRUE and FALSE.
_TRUTHS = {
    **dict.fromkeys(["1", "true", "yes", "wahr", "vrai", "waar", "verdadero"], True),
    **dict.fromkeys(["0", "false", "no", "falsch", "faux", "onwaar", "falso"], False),
}


class FileError(MeanwhileError):
    def __init__(self, path: Path, line: int | None, cause: object) -> None:
        super().__init__(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


class Table:
    """Iterating gives (line number, cells): the required columns, then the optional ones, stripped."""

    def __init__(self, path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> None:
        self.path = path
        self._required = required
        self._header_line, self.separator, header = self._find_header()
        for name in required:
            if name not in header:
                cause = f"the column '{name}' is missing; the header needs {', '.join(required)}"
                raise FileError(path, self._header_line, cause)
        for name in (*required, *optional):
            if header.count(name) > 1:
                raise FileError(path, self._header_line, f"the column '{name}' is there twice")
        self._width = len(header)
        self._positions = [header.index(name) if name in header else -1 for name in (*required, *optional)]

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        lines = islice(self._lines(), self._header_line, None)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        pick, padding, key = itemgetter(*self._positions), [""] * (self._width + 1), self._required[0]
        try:
            for row in reader:
                cells = [cell.strip() for cell in pick(row + padding)]
                # Downloads that were pasted together repeat the header.
                if any(cells) and not (len(cells[0]) <= len(key) + 1 and _column(cells[0]) == key):
                    yield self._header_line + reader.line_num, cells
        except csv.Error as error:
            raise FileError(self.path, self._header_line + reader.line_num, f"not valid CSV ({error})") from error

    def _lines(self) -> Iterator[str]:
        try:
            with self.path.open(encoding="utf-8-sig", newline="") as file:
                yield from file
        except UnicodeDecodeError as error:
            raise FileError(self.path, None, "the file is not UTF-8 text; save it as 'CSV UTF-8'") from error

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


def truth_in(cell: str, *, blank: bool) -> bool:
    if cell and cell.lower() not in _TRUTHS:
        raise ValueError(f"'{cell}' is neither true nor false")
    return _TRUTHS[cell.lower()] if cell else blank


def _column(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().strip('"\ufeff').strip().lower())
