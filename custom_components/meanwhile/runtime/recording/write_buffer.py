"""The rows that wait to be written to the journal, in the shape that it needs whatever the clock does."""

from collections import deque
from collections.abc import Iterable

from ...engine.core.times import DAY
from ...storage.journal import day_of
from ...storage.rows import Row

MOST_ROWS = 200_000
_LONGEST_GAP_DAYS = 10  # beyond this, the clock has jumped


class WriteBuffer:
    """Each day opens with every entity's state. Past `MOST_ROWS`, the oldest rows are let go."""

    def __init__(self) -> None:
        self.rows = deque[Row](maxlen=MOST_ROWS)
        self._last: dict[str, Row] = {}
        self._time = 0.0
        # The times that the clock had reached before it was set back.
        self._reached: list[float] = []

    def begin_anew(self, reached: float, time: float) -> None:
        """No entity's state is known. The journal has rows up to `reached`."""
        self._last = {}
        self._time = reached
        self.pass_time(time)

    def states(self) -> list[Row]:
        return [*self._last.values()]

    def reached(self, start: float, end: float) -> float:
        """How far into this period the clock has been before."""
        return max([start, *(time for time in self._reached if time <= end)])

    def pass_time(self, time: float) -> None:
        if time < self._time:
            self._reached = sorted([*self._reached, self._time])
        self._time = time

    def add(self, row: Row) -> None:
        if row.reference not in self._last or self._last[row.reference].state != row.state:
            self._restate(row.reference, row.time)
            self._append(row)

    def carry_on(self, references: Iterable[str], until: float) -> None:
        """These entities have not changed again by then."""
        for reference in references:
            self._restate(reference, until)

    def _restate(self, reference: str, time: float) -> None:
        """At each midnight, after a jump back or far ahead, and at the end of time that passed twice.

        Without the last, what happened in the first pass would seem to hold after the second.
        """
        if (last := self._last.get(reference)) is None:
            return
        since, today = day_of(last.time), day_of(time)
        midnights = range((since + 1) * DAY, (today + 1) * DAY, DAY)
        openings = midnights if last.time <= time and today - since <= _LONGEST_GAP_DAYS else [time]
        ends = [reached + 0.001 for reached in self._reached if last.time <= reached < time]
        for moment in sorted([*openings, *ends]):
            self._append(last._replace(time=moment))

    def _append(self, row: Row) -> None:
        self._last[row.reference] = row
        self.rows.append(row)
