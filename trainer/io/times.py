"""Times in files: ISO 8601, and the spellings that spreadsheets turn it into."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta, tzinfo
from functools import cached_property
from unicodedata import normalize

from dateutil import parser

_NUMERIC_DATE = re.compile(r"(?<![\d:.,/-])(\d{1,2})([./-]) ?(\d{1,2})\2 ?\d{2,4}(?![\d:])")
# What follows the hour. Finnish and Danish clocks have points, so those count only after a date.
_MINUTES = re.compile(r"(?:(?<=\d)[:h]|(?:(?<=\d\d \d\d)|(?<=\d\d \d))\.)(\d\d)(?:[:.](\d\d)(?:[.,](\d+))?)?(?!\d)")
_HOUR = re.compile(r"\d:\d\d|\d ?[ap]m", re.IGNORECASE)
_ISO_CLOCK = re.compile(r"^[\d-]{8,10}[Tt ]\d\d")
_DATE_ALONE = re.compile(r"\d+([./-]) ?\d+\1 ?\d+\.?")
_END_OF_DAY = re.compile(r"(?<=[T ])24(?=[:h.]00(?:[:.]00(?:[.,]0+)?)?(?![\d:.,]| ?[ap]))", re.IGNORECASE)
_HALF_OF_DAY = re.compile(r"\b([ap])\. ?m\.", re.IGNORECASE)
_YEARS = range(1971, 2200)
_LONGEST = 80
# In English, German, French, Dutch and Spanish, where they differ.
_MONTHS = (
    "jan january januar jän jänner janv janvier januari ene enero",
    "feb february februar févr février februari febrero",
    "mar march mär mrz märz mars mrt maart marzo",
    "apr april avr avril abr abril",
    "may mai mei mayo",
    "jun june juni juin junio",
    "jul july juli juil juillet julio",
    "aug august août augustus ago agosto",
    "sep sept september septembre septiembre",
    "oct october okt oktober octobre octubre",
    "nov november novembre noviembre",
    "dec december dez dezember déc décembre dic diciembre",
)


class _Words(parser.parserinfo):
    MONTHS = [tuple(names.split()) for names in _MONTHS]  # type: ignore[misc]  # noqa: RUF012
    JUMP = [*parser.parserinfo.JUMP, "de", "à", "um", "om"]  # noqa: RUF012


_WORDS = _Words()
_PARSER = parser.parser(_WORDS)


class AmbiguousDateError(ValueError):
    """Such as 01/02/2027, in a file that does not show whether days or months come first."""


class Times:
    """Reads the times of one file. `all_texts` gives every time in it, should 01/02/2027 have to be decided."""

    def __init__(self, zone: tzinfo, all_texts: Callable[[], Iterable[str]] = tuple) -> None:
        self._zone = zone
        self._all_texts = all_texts
        self._hours: dict[str, datetime] = {}

    def read(self, text: str) -> float:
        """Seconds since 1970, or a ValueError that says why not."""
        moment = self._as_written(text)
        if moment.tzinfo:
            return moment.timestamp()
        earlier = moment.replace(tzinfo=self._zone).timestamp()
        later = moment.replace(tzinfo=self._zone, fold=1).timestamp()
        if earlier != later:
            fault = "happens twice" if earlier < later else "does not exist"
            raise ValueError(f"'{text}' {fault} in {self._zone}, where the clocks change; add its offset, like +01:00")
        return earlier

    def read_loosely(self, text: str) -> float:
        """For files that their user cannot be asked to mend: an hour that happens twice is taken as the first."""
        moment = self._as_written(text)
        return (moment if moment.tzinfo else moment.replace(tzinfo=self._zone)).timestamp()

    def _as_written(self, text: str) -> datetime:
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            moment = self._spelled(text)
        if moment.year not in _YEARS:
            raise ValueError(f"cannot read the time '{text}': it is not in a likely year")
        return moment

    def _spelled(self, text: str) -> datetime:
        plain, days_on = _END_OF_DAY.subn("00", " ".join(normalize("NFKC", text).split()), 1)
        try:
            return self._parse_by_hour(plain, text) + timedelta(days_on)
        except AmbiguousDateError:
            raise
        except (ValueError, ArithmeticError) as error:
            advice = "write it like 2027-01-31T18:30:00+01:00, or in a spreadsheet format the cells as date and time"
            raise ValueError(f"cannot read the time '{text[:_LONGEST]}'; {advice}") from error

    def _parse_by_hour(self, text: str, as_given: str) -> datetime:
        """dateutil is slow, so it is asked once for each hour."""
        if not (clock := _MINUTES.search(text)):
            return self._parse(text, as_given)
        hour = f"{text[: clock.start()]}:00{text[clock.end() :]}"
        if hour not in self._hours:
            self._hours[hour] = self._parse(hour, as_given)
        minute, second, fraction = clock.groups("0")
        microsecond = int(fraction[:6].ljust(6, "0"))
        return self._hours[hour].replace(minute=int(minute), second=int(second), microsecond=microsecond)

    def _parse(self, text: str, as_given: str) -> datetime:
        if len(text) > _LONGEST or not (_HOUR.search(text) or _DATE_ALONE.fullmatch(text) or _has_month(text)):
            raise ValueError(text)
        day_first = self._is_day_first(text, as_given)
        # dateutil reads UTC+1 as POSIX does, as an hour behind.
        plain = re.sub(r"(UTC|GMT)(?=[+-])|\b(UHR|UUR)\b", "", _HALF_OF_DAY.sub(r"\1m", text).upper())
        # Two defaults, so that a part that was left out shows as a difference.
        moment, again = (
            _PARSER.parse(plain, default=default, dayfirst=day_first, tzinfos=_known_zone)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
        )
        if moment != again:
            raise ValueError(text)
        moment.utcoffset()  # raises for an offset of a day or more
        return moment

    def _is_day_first(self, text: str, as_given: str) -> bool:
        date = _NUMERIC_DATE.search(text)
        if not date:
            return False
        if int(date[1]) == int(date[3]) or (date[2] == "." and False not in self._orders):
            return True
        if len(self._orders) != 1:
            raise AmbiguousDateError(f"cannot tell the day from the month in '{as_given}'; write dates like 2027-01-31")
        return True in self._orders

    @cached_property
    def _orders(self) -> set[bool]:
        """Whether the day comes first, by each date in the file that can be read only one way."""
        pairs = {(int(date[1]), int(date[3])) for date in map(_NUMERIC_DATE.search, self._all_texts()) if date}
        return {pair[0] > 12 for pair in pairs if min(pair) <= 12 < max(pair)}


def is_date_alone(text: str) -> bool:
    """Of a time that can be read: whether it has no clock."""
    plain = " ".join(normalize("NFKC", text).split())
    return not (_HOUR.search(plain) or _MINUTES.search(plain) or _ISO_CLOCK.search(plain))


def is_month(word: str) -> bool:
    return _WORDS.month(word) is not None


def _has_month(text: str) -> bool:
    return any(map(is_month, re.findall(r"[^\W\d]+", text)))


def _known_zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(name)  # CST is three different zones
    return offset
