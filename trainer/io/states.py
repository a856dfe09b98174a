"""States as a spreadsheet writes them, back to what Home Assistant had."""

import re
from collections.abc import Collection, Iterable

from .table import BOOLEANS
from .times import is_month

_GAPS = re.compile(r"(?<=\d)[\s'\u2019](?=\d{3}(?!\d))")  # 1 834 in French, 1'834 in Swiss German
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_NUMBERS = {
    ".": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?(e[-+]?\d+)?"),
    ",": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?(e[-+]?\d+)?"),
}
_DAY_AND_MONTH = re.compile(r"\d\d?(?:\. ?|-)(\w+)\.?|(\w+)\.?[ -]\d\d")


class States:
    """Reads the states of one file, given all of them in lower case: 1.834 depends on how the rest are written."""

    def __init__(self, texts: Collection[str], separator: str) -> None:
        self._separator = separator
        self._shown = {text: found[0] for text in texts if len(found := _decimal_marks(text)) == 1}
        self._marks = {*self._shown.values()}

    def marks_in(self, texts: Iterable[str]) -> set[str]:
        """The decimal marks of those of the file's states that are a number in one way only."""
        return {self._shown[text] for text in texts if text in self._shown}

    def read(self, text: str, own_marks: Collection[str] = ()) -> str:
        """Or a ValueError that says why not. `own_marks` are those of the entity, which outrank those of the file."""
        if text in BOOLEANS:
            return "on" if BOOLEANS[text] else "off"
        if not (marks := _decimal_marks(text)):
            return text
        number = _GAPS.sub("", text)
        either = _EITHER_WAY.fullmatch(number)
        mark = self._decide(either[1], text, own_marks or self._marks) if either else marks[0]
        return number.replace("," if mark == "." else ".", "").replace(",", ".")

    def _decide(self, written: str, text: str, marks: Collection[str]) -> str:
        if len(marks) == 1:
            return next(iter(marks))
        if written == "." and (not marks or self._separator == ","):
            return "."  # as Home Assistant writes it
        if not marks and self._separator == ";":
            return ","
        raise ValueError(
            f"cannot tell whether the '{written}' in '{text}' is a decimal mark; write numbers like 1234.5"
        )


def looks_like_date(state: str) -> bool:
    """Where the comma is the decimal mark, a spreadsheet takes 21.5 for the 21st of May, and saves it so."""
    found = _DAY_AND_MONTH.fullmatch(state)
    return bool(found and is_month(found[1] or found[2]))


def _decimal_marks(text: str) -> list[str]:
    """Those with which it is a number."""
    number = _GAPS.sub("", text)
    return [mark for mark, pattern in _NUMBERS.items() if pattern.fullmatch(number)]
