"""Holds rows until they are written, and adds the rows that keep the journal readable whatever the clock does."""

from collections import deque
from collections.abc import Iterable

from ...engine.core.times import DAY
from ...storage.journal import day_of
from ...storage.rows import JournalRow

MAX_ROWS = 200_000
_MAX_REPEATED_DAYS = 10  # a longer time between two rows means that the clock has jumped


class WriteBuffer:
    """Drops rows that change no state, and begins each day with every state. Past MAX_ROWS, the oldest rows go."""

    def __init__(self) -> None:
        self.rows = deque[JournalRow](maxlen=MAX_ROWS)
        self._last_rows: dict[str, JournalRow] = {}
        self._clock = 0.0
        # Each time that the clock showed just before it was set back, in ascending order.
        self._set_back_from: list[float] = []

    def restart(self, journal_end: float, time: float) -> None:
        """Forget the entities' states. If `journal_end` is later than `time`, the clock was set back in between."""
        self._last_rows = {}
        self._clock = journal_end
        self.set_clock(time)

    def last_rows(self) -> list[JournalRow]:
        """The last row of each entity, written or not."""
        return [*self._last_rows.values()]

    def set_clock(self, time: float) -> None:
        if time < self._clock:
            self._set_back_from = sorted([*self._set_back_from, self._clock])
        self._clock = time

    def already_passed_until(self, start: float, end: float) -> float:
        """How far into this period the clock had run before it was set back, or `start` if it had not."""
        return max([start, *(time for time in self._set_back_from if time <= end)])

    def add(self, row: JournalRow) -> None:
        last = self._last_rows.get(row.reference)
        if last is None or last.state != row.state:
            self._repeat_state(row.reference, row.time)
            self._append(row)

    def extend_states(self, references: Iterable[str], until: float) -> None:
        """Record that these entities keep their last states up to `until`."""
        for reference in references:
            self._repeat_state(reference, until)

    def _repeat_state(self, reference: str, until: float) -> None:
        """Repeat the entity's last row wherever the journal needs its state before `until`.

        - At each midnight, because a day must be readable alone. After a jump back or far ahead, only at `until`.
        - At the end of time that passed twice. Otherwise the first pass's last state would seem to hold afterwards.
        """
        if (last := self._last_rows.get(reference)) is None:
            return
        last_day, today = day_of(last.time), day_of(until)
        jumped = until < last.time or today - last_day > _MAX_REPEATED_DAYS
        day_starts = [until] if jumped else range((last_day + 1) * DAY, (today + 1) * DAY, DAY)
        overlap_ends = [time + 0.001 for time in self._set_back_from if last.time <= time < until]
        for time in sorted([*day_starts, *overlap_ends]):
            self._append(last._replace(time=time))

    def _append(self, row: JournalRow) -> None:
        self._last_rows[row.reference] = row
        self.rows.append(row)
