"""Sure signs: states that, by the household's word, always mean an activity."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mashumaro import DataClassDictMixin, field_options
from mashumaro.config import BaseConfig

from ..core.known_activities import traits_of
from ..core.periods import Period
from ..core.times import NEVER
from .input import MAX_DROPOUT_S, NO_INFORMATION, Reading


def default_longest(activity: str) -> float:
    return traits_of(activity).longest_sign


@dataclass(frozen=True)
class SureSign(DataClassDictMixin):
    """`key` is like an input's. After `longest` seconds in that state, the entity counts as stuck."""

    key: str = field(metadata=field_options(alias="entity_id"))
    state: str
    activity: str
    longest: float

    class Config(BaseConfig):
        serialize_by_alias = True


@dataclass
class SignState(DataClassDictMixin):
    """The periods in which a sign matches. `since` is when its entity took the state, if it still has it."""

    periods: list[tuple[float, float]] = field(default_factory=list)
    since: float | None = None


class SignMatcher:
    """Tells the live view which signs match. `keys` are those that `Reading.input` indexes."""

    def __init__(self, signs: Sequence[SureSign], keys: Sequence[str]) -> None:
        self._signs = signs
        self.states = [SignState() for _ in signs]
        self._signs_by_input: dict[int, list[int]] = {}
        for number, sign in enumerate(signs):
            self._signs_by_input.setdefault(keys.index(sign.key), []).append(number)

    def read(self, reading: Reading) -> list[float]:
        """Return the times at which a sign now begins or ceases to match."""
        return [
            time
            for number in self._signs_by_input.get(reading.input, ())
            for time in _update(self._signs[number], self.states[number], reading)
        ]

    def shift(self, seconds: int) -> None:
        for state in self.states:
            state.periods = [(start + seconds, end + seconds) for start, end in state.periods]
            state.since = None if state.since is None else state.since + seconds

    def sure_at(self, time: float) -> set[str]:
        """The activities with a matching sign. Times must be asked in order, because past periods are dropped."""
        sure = set()
        for sign, state in zip(self._signs, self.states, strict=True):
            state.periods = [period for period in state.periods if period[1] > time]
            if state.periods and state.periods[0][0] <= time:
                sure.add(sign.activity)
        return sure


class SignLabeller:
    """Gives the periods to label for one sign, each time that a match has ended.

    A match that lasted `longest` was stuck from an unknown time on, so it gives no label. Time in which the entity was
    unavailable is left out, except for a short dropout. With `needs_start`, a sign that already matches at the first
    reading gives no label either, because its start is unknown.
    """

    def __init__(self, sign: SureSign, *, needs_start: bool = False) -> None:
        self.sign, self._start_known = sign, not needs_start
        self._parts: list[Period] = []

    def continues(self, state: str) -> bool:
        """Whether a match continues through this state."""
        return state.lower() == self.sign.state.lower() or state.lower() in NO_INFORMATION

    def read(self, time: float, state: str) -> list[Period]:
        second, parts = float(math.ceil(time)), self._parts
        if state.lower() == self.sign.state.lower():
            start = parts.pop()[0] if parts and second - parts[-1][1] <= MAX_DROPOUT_S else second
            parts.append((start, NEVER))
        elif self.continues(state):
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


def matched_periods(sign: SureSign, readings: Iterable[Reading], until: float) -> list[Period]:
    """The periods to label, from the readings of the sign's entity up to `until`."""
    labeller = SignLabeller(sign)
    periods = [period for reading in readings for period in labeller.read(reading.time, reading.state)]
    return periods + labeller.finish(until)


def _update(sign: SureSign, state: SignState, reading: Reading) -> list[float]:
    time, text, periods = float(math.ceil(reading.time)), reading.state.lower(), state.periods
    if text == sign.state.lower():
        state.since = time if state.since is None else state.since
        end = math.ceil(state.since + sign.longest)
        if end <= time or (periods and periods[-1][1] == end):
            return []
        periods.append((time, end))
        return [time, end]
    if text in NO_INFORMATION:
        time += MAX_DROPOUT_S
    else:
        state.since = None
    if not periods or periods[-1][1] <= time:
        return []
    overlapping = bisect_right(periods, time, key=lambda period: period[1])
    periods[overlapping:] = [(start, time) for start, _ in periods[overlapping:]]
    return [time]
