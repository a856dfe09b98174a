"""Converts states as a spreadsheet writes them back to what Home Assistant had."""

import re
from collections.abc import Collection, Iterable

from .table import BOOLEANS
from .times import is_month

# Babel's parse_decimal needs a locale, which a CSV file does not name. Trying each locale in its strict mode takes 15
# times as long as these patterns, and fails on "1 900" and "1 834.5".
_NUMBER_BY_DECIMAL_MARK = {
    ".": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?(e[-+]?\d+)?"),
    ",": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?(e[-+]?\d+)?"),
}
_AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")
_GROUP_SEPARATOR = re.compile(r"(?<=\d)[\s'\u2019](?=\d{3}(?!\d))")  # 1 834 in French, 1'834 in Swiss German
_DAY_AND_MONTH = re.compile(r"\d\d?(?:\. ?|-)(\w+)\.?|(\w+)\.?[ -]\d\d")


class StateParser:
    """Parses the states of one file. It takes all of them, in lower case, because 1.834 depends on the others."""

    def __init__(self, texts: Collection[str], separator: str) -> None:
        self._separator = separator
        self._mark_of = {text: marks[0] for text in texts if len(marks := _decimal_marks(text)) == 1}
        self._file_marks = {*self._mark_of.values()}

    def marks_in(self, texts: Iterable[str]) -> set[str]:
        """The decimal marks of the unambiguous numbers among these states."""
        return {self._mark_of[text] for text in texts if text in self._mark_of}

    def parse(self, text: str, entity_marks: Collection[str] = ()) -> str:
        """Return the state, or raise a ValueError. The entity's decimal marks take precedence over the file's."""
        if text in BOOLEANS:
            return "on" if BOOLEANS[text] else "off"
        number = _GROUP_SEPARATOR.sub("", text)
        if ambiguous := _AMBIGUOUS_NUMBER.fullmatch(number):
            mark = self._choose_mark(ambiguous["mark"], text, entity_marks or self._file_marks)
        elif text in self._mark_of:
            mark = self._mark_of[text]
        else:  # a whole number, or no number
            return number if _decimal_marks(text) else text
        return number.replace("," if mark == "." else ".", "").replace(",", ".")

    def _choose_mark(self, written: str, text: str, marks: Collection[str]) -> str:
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
    """Whether the state is a day and a month. A spreadsheet with decimal commas saves 21.5 as the 21st of May."""
    found = _DAY_AND_MONTH.fullmatch(state)
    return bool(found and is_month(found[1] or found[2]))


def _decimal_marks(text: str) -> list[str]:
    """The decimal marks with which the text is a valid number."""
    number = _GROUP_SEPARATOR.sub("", text)
    return [mark for mark, pattern in _NUMBER_BY_DECIMAL_MARK.items() if pattern.fullmatch(number)]
