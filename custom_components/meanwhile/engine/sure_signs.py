"""Sure signs: states that a household says mean an activity."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mashumaro import DataClassDictMixin

from .features import DAY
from .inputs import NO_INFORMATION, Reading
from .steps import GRACE

_HOUR = 3600
_LONGEST = {"away": 60 * DAY, "sleeping": 16 * _HOUR, "working": 12 * _HOUR, "watching_tv": 12 * _HOUR}


def default_longest(activity: str) -> float:
    return _LONGEST.get(activity, 3 * _HOUR)


@dataclass(frozen=True)
class SureSign(DataClassDictMixin):
    """After `longest` seconds in that state, the entity is taken to be stuck."""

    entity_id: str
    state: str
    activity: str
    longest: float


@dataclass
class Showing(DataClassDictMixin):
    """When a sign has shown. `since` is when its entity took the state, if that is the last that it reported."""

    periods: list[tuple[float, float]] = field(default_factory=list)
    since: float | None = None


class SignReader:
    """`entity_ids` are those that readings are numbered by."""

    def __init__(self, signs: Sequence[SureSign], entity_ids: Sequence[str]) -> None:
        self.signs = signs
        self.showings = [Showing() for _ in signs]
        self._watching: dict[int, list[int]] = {}
        for number, sign in enumerate(signs):
            self._watching.setdefault(entity_ids.index(sign.entity_id), []).append(number)

    def read(self, reading: Reading) -> list[float]:
        """Gives the times at which a sign now comes on or goes off."""
        return [
            time
            for number in self._watching.get(reading.input, ())
            for time in _follow(self.signs[number], self.showings[number], reading)
        ]

    def shift(self, seconds: int) -> None:
        for showing in self.showings:
            showing.periods = [(start + seconds, end + seconds) for start, end in showing.periods]
            showing.since = None if showing.since is None else showing.since + seconds

    def take_past(self, time: float) -> list[tuple[SureSign, tuple[float, float]]]:
        """The periods that are over."""
        past = [
            (sign, one)
            for sign, its in zip(self.signs, self.showings, strict=True)
            for one in its.periods
            if one[1] <= time
        ]
        self.sure_at(time)
        return [(sign, (start, end)) for sign, (start, end) in past if end > start]

    def sure_at(self, time: float) -> set[str]:
        """The activities that a sign shows. Times must be asked in order, because the past is let go."""
        sure = set()
        for sign, showing in zip(self.signs, self.showings, strict=True):
            showing.periods = [period for period in showing.periods if period[1] > time]
            if showing.periods and showing.periods[0][0] <= time:
                sure.add(sign.activity)
        return sure


def times_shown(sign: SureSign, readings: Iterable[Reading]) -> list[tuple[float, float]]:
    """From the readings of its entity."""
    showing = Showing()
    for reading in readings:
        _follow(sign, showing, reading)
    return showing.periods


def _follow(sign: SureSign, showing: Showing, reading: Reading) -> list[float]:
    time, state, periods = float(math.ceil(reading.time)), reading.state.lower(), showing.periods
    if state == sign.state.lower():
        showing.since = time if showing.since is None else showing.since
        end = math.ceil(showing.since + sign.longest)
        if end <= time or (periods and periods[-1][1] == end):
            return []
        periods.append((time, end))
        return [time, end]
    if state in NO_INFORMATION:
        time += GRACE
    else:
        showing.since = None
    if not periods or periods[-1][1] <= time:
        return []
    overlapping = bisect_right(periods, time, key=lambda period: period[1])
    periods[overlapping:] = [(start, time) for start, _ in periods[overlapping:]]
    return [time]
