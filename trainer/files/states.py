"""States as a spreadsheet writes them, back to what Home Assistant had."""

import re
from collections.abc import Collection

from .table import BOOLEANS
from .times import is_month

_GAPS = re.compile(r"(?<=\d)[\s'\u2019](?=\d{3}(?!\d))")  # 1 834 in French, 1'834 in Swiss German
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_NUMBERS = {
    ".": re.compile(r"[-+]?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?(e[-+]?\d+)?"),
    ",": re.compile(r"[-+]?(\d+|\d{1,3}(\.\d{3})+)(,\d+)?(e[-+]?\d+)?"),
}
_DAY_AND_MONTH = re.compile(r"\d\d?(?:\. ?|-)(\w+)\.?|(\w+)\.?[ -]\d\d")


class States:
    """Reads the states of one file, given all of them in lower case: 1.834 depends on how the rest are written."""

    def __init__(self, texts: Collection[str], separator: str) -> None:
        self._separator = separator
        marks = (_decimal_marks(text) for text in texts)
        self._marks = {found[0] for found in marks if len(found) == 1}

    def read(self, text: str) -> str:
        """Or a ValueError that says why not."""
        if text in BOOLEANS:
            return "on" if BOOLEANS[text] else "off"
        if not (marks := _decimal_marks(text)):
            return text
        number = _GAPS.sub("", text)
        mark = self._decide(either[1], text) if (either := _EITHER_WAY.fullmatch(number)) else marks[0]
        return number.replace("," if mark == "." else ".", "").replace(",", ".")

    def _decide(self, written: str, text: str) -> str:
        if len(self._marks) == 1:
            return next(iter(self._marks))
        if written == "." and (not self._marks or self._separator == ","):
            return "."  # as Home Assistant writes it
        if not self._marks and self._separator == ";":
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
