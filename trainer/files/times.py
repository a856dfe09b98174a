"""Times in files: ISO 8601, and the spellings that spreadsheets turn it into."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime, tzinfo
from functools import cached_property

from dateutil import parser

_NUMERIC_DATE = re.compile(r"(?<![\d:.,/-])(\d{1,2})([./-])(\d{1,2})\2\d{2,4}(?![\d:])")
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]m", re.IGNORECASE)
_YEARS = range(1971, 2200)


class Times:
    """Reads the times of one file. `all_texts` gives every time in it, should 01/02/2027 have to be decided."""

    def __init__(self, zone: tzinfo, all_texts: Callable[[], Iterable[str]] = tuple) -> None:
        self._zone = zone
        self._all_texts = all_texts

    def read(self, text: str) -> float:
        """Seconds since 1970, or a ValueError that says why not."""
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            moment = self._parse_spelling(text)
        if moment.year not in _YEARS:
            raise ValueError(f"cannot read the time '{text}': it is not in a likely year")
        if moment.tzinfo:
            return moment.timestamp()
        earlier, later = (moment.replace(tzinfo=self._zone, fold=fold).timestamp() for fold in (0, 1))
        if earlier != later:
            fault = "happens twice" if earlier < later else "does not exist"
            raise ValueError(f"'{text}' {fault} in {self._zone}, where the clocks change; add its offset, like +01:00")
        return earlier

    def _parse_spelling(self, text: str) -> datetime:
        day_first = self._is_day_first(text)
        # dateutil reads UTC+1 as POSIX does, as an hour behind.
        plain = re.sub(r"(UTC|GMT)(?=[+-])", "", text)
        try:
            # Two defaults, so that a part that was left out shows as a difference.
            moment, again = (
                parser.parse(plain, default=default, dayfirst=day_first, tzinfos=_known_zone)
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
            )
            if moment == again and (_CLOCK.search(text) or _NUMERIC_DATE.fullmatch(text) or " " in text):
                return moment
        except (ValueError, OverflowError):
            pass
        raise ValueError(f"cannot read the time '{text}'; write it like 2027-01-31T18:30:00+01:00")

    def _is_day_first(self, text: str) -> bool:
        date = _NUMERIC_DATE.search(text)
        if not date:
            return False
        if date[2] == "." or int(date[1]) == int(date[3]):
            return True
        if len(self._orders) != 1:
            raise ValueError(f"cannot tell the day from the month in '{text}'; write dates like 2027-01-31")
        return True in self._orders

    @cached_property
    def _orders(self) -> set[bool]:
        """Whether the day comes first, by each date in the file that can be read only one way."""
        dates = filter(None, map(_NUMERIC_DATE.search, self._all_texts()))
        return {int(date[1]) > 12 for date in dates if max(int(date[1]), int(date[3])) > 12}


def _known_zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(name)  # CST is three different zones
    return offset
