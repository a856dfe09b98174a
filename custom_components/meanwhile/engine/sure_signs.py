"""Sure signs: states that a household says mean an activity."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mashumaro import DataClassDictMixin

from .features import DAY, NEVER
from .inputs import NO_INFORMATION, Reading
from .periods import Period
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

    def sure_at(self, time: float) -> set[str]:
        """The activities that a sign shows. Times must be asked in order, because the past is let go."""
        sure = set()
        for sign, showing in zip(self.signs, self.showings, strict=True):
            showing.periods = [period for period in showing.periods if period[1] > time]
            if showing.periods and showing.periods[0][0] <= time:
                sure.add(sign.activity)
        return sure


class SignLabeller:
    """Gives the times for which a sign vouches, once each showing has ended.

    A showing that lasted `longest` was stuck, and nobody knows from when, so it gives none. Nor does a time in which
    the entity was unavailable, but for a short dropout. With `needs_start`, nor does a showing that was under way at
    the first reading, which may have been stuck for long.
    """

    def __init__(self, sign: SureSign, *, needs_start: bool = False) -> None:
        self.sign, self._start_known = sign, not needs_start
        self._parts: list[Period] = []

    def goes_on(self, state: str) -> bool:
        """Whether a showing outlasts this state."""
        return state.lower() == self.sign.state.lower() or state.lower() in NO_INFORMATION

    def read(self, time: float, state: str) -> list[Period]:
        second, parts = float(math.ceil(time)), self._parts
        if state.lower() == self.sign.state.lower():
            start = parts.pop()[0] if parts and second - parts[-1][1] <= GRACE else second
            parts.append((start, NEVER))
        elif self.goes_on(state):
            self._close(second)
        else:
            return self.finish(second)
        return []

    def finish(self, time: float) -> list[Period]:
        self._close(time)
        parts, usable = self._parts, self._start_known
        self._parts, self._start_known = [], True
        stuck = bool(parts) and parts[-1][1] - parts[0][0] >= self.sign.longest
        return [(start, end) for start, end in parts if end > start] if usable and not stuck else []

    def _close(self, time: float) -> None:
        if self._parts and self._parts[-1][1] == NEVER:
            self._parts[-1] = self._parts[-1][0], time


def times_shown(sign: SureSign, readings: Iterable[Reading], until: float) -> list[Period]:
    """From the readings of its entity, up to `until`."""
    labeller = SignLabeller(sign)
    periods = [period for reading in readings for period in labeller.read(reading.time, reading.state)]
    return periods + labeller.finish(until)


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
