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
from ..times import AmbiguousDateError, Times

# A date in any spelling, and a clock.
TIME = r"\S.{5,24}?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]\b|Z|[+-]\d\d:\d\d)?"

_LONGEST_LINE = 1000
_FROM_SPREADSHEET = re.compile('[",;]')
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


class Line(NamedTuple):
    path: Path
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"{self.path.name}, line {self.number}"

    @property
    def words(self) -> str:
        """With single spaces between them, whatever separated and quoted them."""
        text = normalize("NFKC", self.text)
        if _FROM_SPREADSHEET.search(text):
            separator = next((one for one in ";\t" if one in text), "," if re.match(r"[^,]*,.*,|\S*,", text) else " ")
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            text = " ".join(_DECIMAL_COMMA.sub(".", cell) for cell in cells)
        return " ".join(text.split())


def lines_of(path: Path) -> Iterator[Line]:
    """Without the empty ones. These files are ASCII but for stray bytes, which must not stop an import."""
    with path.open(encoding=encoding_of(path), errors="replace") as file:
        for number, text in enumerate(iter(partial(file.readline, _LONGEST_LINE), ""), 1):
            if len(text) == _LONGEST_LINE:
                raise FileError(path, number, f"no line of a data set has {_LONGEST_LINE:,} characters; is it packed?")
            if text.strip(' \t\n,;"'):
                yield Line(path, number, text.strip())


class Clock:
    """Reads the times of one file."""

    def __init__(self, path: Path, zone: tzinfo) -> None:
        self._times = Times(zone, lambda: (line.words for line in lines_of(path)))

    def read(self, text: str, line: Line) -> float | None:
        """None for a damaged time. One that could mean two dates stops the import."""
        try:
            return self._times.read_loosely(text)
        except AmbiguousDateError as error:
            raise FileError(line.path, line.number, error) from error
        except ValueError:
            return None


def whole_number(word: str) -> int | None:
    """Also 3.0 and 3.000e+00, as pandas and MATLAB write it."""
    number = parse_number(word)
    return int(number) if number is not None and number.is_integer() and 0 <= number < 1e9 else None


def numbered_name(line: Line) -> dict[int, str]:
    """As in "10<tab>go-to-bed", and in MATLAB's "[10] 'go to bed'"."""
    found = re.fullmatch(r"\W*(\d[\d.e+]*)[\]:,\s]+['\"]?([^\d\s'\"].*?)['\"]?", line.words, re.IGNORECASE)
    return {number: found[2]} if found and (number := whole_number(found[1])) is not None else {}
