"""The lines of a data set's files, as published or as a spreadsheet saved them."""

import csv
import re
from collections.abc import Iterator
from datetime import tzinfo
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from meanwhile.engine.core.numbers import parse_number

from ..encoding import encoding_of
from ..table import FileError
from ..times import AmbiguousDateError, TimeParser

# A date in any format, and a clock.
TIME = r"\S.{5,24}?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]\b|Z|[+-]\d\d:\d\d)?"

_MAX_LINE_LENGTH = 1000
_FROM_SPREADSHEET = re.compile('[",;]')
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


class Line(NamedTuple):
    path: Path
    number: int
    text: str

    @property
    def location(self) -> str:
        return f"{self.path.name}, line {self.number}"

    @property
    def words(self) -> str:
        """The line's cells, unquoted and joined by single spaces."""
        text = normalize("NFKC", self.text)
        if _FROM_SPREADSHEET.search(text):
            separator = next(
                (mark for mark in ";\t" if mark in text), "," if re.match(r"[^,]*,.*,|\S*,", text) else " "
            )
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            text = " ".join(_DECIMAL_COMMA.sub(".", cell) for cell in cells)
        return " ".join(text.split())


def lines_of(path: Path) -> Iterator[Line]:
    """Yield the lines that are not empty. These files are ASCII but for stray bytes, which must not stop an import."""
    with path.open(encoding=encoding_of(path), errors="replace") as file:
        for number, text in enumerate(iter(partial(file.readline, _MAX_LINE_LENGTH), ""), 1):
            if len(text) == _MAX_LINE_LENGTH:
                raise FileError(
                    path, number, f"no line of a data set has {_MAX_LINE_LENGTH:,} characters; is it packed?"
                )
            if text.strip(' \t\n,;"'):
                yield Line(path, number, text.strip())


class LineTimeParser:
    """Parses the times of one file."""

    def __init__(self, path: Path, zone: tzinfo) -> None:
        self._parser = TimeParser(zone, lambda: (line.words for line in lines_of(path)))

    def parse(self, text: str, line: Line) -> float | None:
        """Return None for a damaged time. An ambiguous date stops the import."""
        try:
            return self._parser.parse_leniently(text)
        except AmbiguousDateError as error:
            raise FileError(line.path, line.number, error) from error
        except ValueError:
            return None


def whole_number(word: str) -> int | None:
    """Parse a whole number, also as pandas and MATLAB write it: 3.0 or 3.000e+00."""
    number = parse_number(word)
    return int(number) if number is not None and number.is_integer() and 0 <= number < 1e9 else None


def numbered_name(line: Line) -> dict[int, str]:
    """Parse "10<tab>go-to-bed", or MATLAB's "[10] 'go to bed'", as {10: name}. Any other line gives {}."""
    found = re.fullmatch(r"\W*(\d[\d.e+]*)[\]:,\s]+['\"]?([^\d\s'\"].*?)['\"]?", line.words, re.IGNORECASE)
    return {number: found[2]} if found and (number := whole_number(found[1])) is not None else {}
