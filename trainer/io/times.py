"""Parses times in files: ISO 8601, and the formats that spreadsheets turn it into."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from functools import cached_property, lru_cache
from typing import Literal
from unicodedata import normalize

_Order = Literal["DMY", "MDY", "YMD"]

_LANGUAGES = ["en", "de", "fr", "nl", "es"]
_YEARS = range(1971, 2200)
_MAX_LENGTH = 80

# dateparser reads the date and the offset. The clock is read here, because dateparser takes a millisecond a call, so
# it can only be asked once for each day. It also fails on 24:00, on 18.30.00 and on "6:30 p. m.".
_CLOCK = re.compile(
    r"""(?<!\d) (?P<hour>\d\d?)
    (?: (?: [:H] | (?<=\d\d\ \d)\. | (?<=\d\d\ \d\d)\. )  # a point counts only after a date, as in Finnish and Danish
        (?P<minute>\d\d) (?: [:.] (?P<second>\d\d) (?: [.,] (?P<fraction>\d+) )? )? (?!\d)
      | \ ?(?: H | UHR | UUR )\b
      | (?= \ ?[AP]\.?\ ?M\b ) )
    (?: \ ?(?P<half>[AP]) \.?\ ?M\b\.? )?""",
    re.VERBOSE,
)
# Three numbers, or a month's name and two. dateparser would take "2 Mar 2010 18" for a Tuesday in February.
_DATE_ONLY = re.compile(r"\d+([./-]) ?\d+\1 ?\d+\.?|\D*\d+\D+\d+\D*")
_ISO_CLOCK = re.compile(r"[\d-]{8,10}[T ]\d\d")
# dateparser sees one date at a time, so the order of day and month is decided here, from the whole file.
_YEAR_LAST = re.compile(
    r"(?<![\d:.,/-])(?P<first>\d\d?)(?P<mark>[./ -]) ?(?P<second>\d\d?)(?P=mark) ?"
    r"(?:\d{4}|(?<!\d )\d{2,3})(?![\d:])"
)
_YEAR_FIRST = re.compile(r"\D*\d{4}\b")


class AmbiguousDateError(ValueError):
    """A date such as 01/02/2027, in a file that does not show whether days or months come first."""


class TimeParser:
    """Parses the times of one file. `all_texts` yields every time in the file, to decide dates such as 01/02/2027."""

    def __init__(self, zone: tzinfo, all_texts: Callable[[], Iterable[str]] = tuple) -> None:
        self._zone = zone
        self._all_texts = all_texts
        self._midnights: dict[str, datetime] = {}

    def parse(self, text: str) -> float:
        """Return a Unix timestamp, or raise a ValueError that names the cause."""
        written = self._to_datetime(text)
        if written.tzinfo:
            return written.timestamp()
        earlier = written.replace(tzinfo=self._zone).timestamp()
        later = written.replace(tzinfo=self._zone, fold=1).timestamp()
        if earlier != later:
            fault = "happens twice" if earlier < later else "does not exist"
            raise ValueError(f"'{text}' {fault} in {self._zone}, where the clocks change; add its offset, like +01:00")
        return earlier

    def parse_leniently(self, text: str) -> float:
        """Like `parse`, but take an hour that happens twice as the first. Users cannot correct a public data set."""
        written = self._to_datetime(text)
        return (written if written.tzinfo else written.replace(tzinfo=self._zone)).timestamp()

    def _to_datetime(self, text: str) -> datetime:
        try:
            written = datetime.fromisoformat(text)
        except ValueError:
            written = self._parse_localized(text)
        if written.year not in _YEARS:
            raise ValueError(f"cannot read the time '{text}': it is not in a likely year")
        return written

    def _parse_localized(self, text: str) -> datetime:
        clock = _CLOCK.search(plain := _normalized(text))
        date = f"{plain[: clock.start()]}00:00{plain[clock.end() :]}" if clock else plain
        try:
            if not (clock or _DATE_ONLY.fullmatch(date)):
                raise ValueError(date)
            if date not in self._midnights:
                self._midnights[date] = _parse_date(date, self._order_of(date, text))
            return _with_clock(self._midnights[date], clock) if clock else self._midnights[date]
        except AmbiguousDateError:
            raise
        except (ValueError, OverflowError) as error:
            advice = "write it like 2027-01-31T18:30:00+01:00, or in a spreadsheet format the cells as date and time"
            raise ValueError(f"cannot read the time '{text[:_MAX_LENGTH]}'; {advice}") from error

    def _order_of(self, date: str, original: str) -> _Order:
        if _YEAR_FIRST.match(date):
            return "YMD"
        if not (found := _YEAR_LAST.search(date)):
            return "MDY"
        if int(found["first"]) == int(found["second"]) or (found["mark"] == "." and "MDY" not in self._orders):
            return "DMY"
        if len(self._orders) != 1:
            raise AmbiguousDateError(f"cannot tell the day from the month in '{original}'; write dates like 2027-01-31")
        return next(iter(self._orders))

    @cached_property
    def _orders(self) -> set[_Order]:
        """The orders of the file's unambiguous dates, which are those with a day above 12."""
        dates = filter(None, map(_YEAR_LAST.search, self._all_texts()))
        pairs = {(int(date["first"]), int(date["second"])) for date in dates}
        return {"DMY" if first > 12 else "MDY" for first, second in pairs if (first > 12) != (second > 12)}


def is_date_only(text: str) -> bool:
    """Whether a valid time has no clock."""
    plain = _normalized(text)
    return not (_CLOCK.search(plain) or _ISO_CLOCK.match(plain))


def is_month(word: str) -> bool:
    # The order rules out number words: "13 one 2000" has no month first.
    return word.isalpha() and _ask_dateparser(f"13 {word} 2000", "MDY") is not None


def _normalized(text: str) -> str:
    return " ".join(normalize("NFKC", text).upper().split()).replace(" À ", " ")  # dateparser reads "à" as 1


def _with_clock(midnight: datetime, clock: re.Match[str]) -> datetime:
    parts = clock.groupdict("0")
    hour, minute, second = int(parts["hour"]), int(parts["minute"]), int(parts["second"])
    microsecond = int(parts["fraction"][:6].ljust(6, "0"))
    if clock["half"]:
        if hour > 12:
            raise ValueError(clock[0])
        hour = hour % 12 + 12 * (clock["half"] == "P")
    if (hour, minute, second, microsecond) == (24, 0, 0, 0):
        return midnight + timedelta(days=1)
    return midnight.replace(hour=hour, minute=minute, second=second, microsecond=microsecond)


def _parse_date(date: str, order: _Order) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(date)
    if len(date) > _MAX_LENGTH or (parsed := _ask_dateparser(date, order)) is None:
        raise ValueError(date)
    return parsed


@lru_cache(4096)  # a damaged date can be on thousands of lines
def _ask_dateparser(text: str, order: _Order) -> datetime | None:
    """Parse a complete, absolute date. dateparser takes 0.2 s to load, which a file in ISO 8601 is spared."""
    import dateparser  # noqa: PLC0415
    from dateparser.timezone_parser import pop_tz_offset_from_string  # noqa: PLC0415

    date, zone = pop_tz_offset_from_string(text)
    if zone and not zone.tzname(None).startswith(("UTC", "GMT", "Z")):
        return None  # an abbreviation is ambiguous: CST is three different zones
    parsed = dateparser.parse(
        date,
        languages=_LANGUAGES,
        settings={
            "DATE_ORDER": order,
            "STRICT_DATE_ORDER": "all",
            "STRICT_PARSING": True,
            "PARSERS": ["absolute-time"],
            "SKIP_TOKENS": ["t", "at", "om", "um", "uhr"],
            "TIMEZONE": "UTC",  # the default is the machine's zone, which may be unknown
        },
    )
    return parsed.replace(tzinfo=zone) if parsed and not parsed.tzinfo else None
