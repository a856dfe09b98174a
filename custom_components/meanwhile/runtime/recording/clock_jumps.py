"""Detects that the wall clock jumped ahead, as after a boot without a clock. The skipped time becomes a gap."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from homeassistant.core import HomeAssistant

from ...const import LONGEST_RESTART_S
from ...storage.rows import JournalRow, gap_rows
from .write_buffer import WriteBuffer

_AFTER_REPEATED_STATES_S = 0.002  # the write buffer repeats each state 1 ms after time that passed twice


class ClockJump(NamedTuple):
    """A jump at an unknown moment between two checks.

    The clock showed at most `before` before the jump, and at least `after` after the jump. The gap begins at
    `gap_start`, which is later than `before` if the journal has some of the skipped time from an earlier pass.
    """

    before: float
    gap_start: float
    after: float

    def rows_before(self, rows: Iterable[JournalRow]) -> list[JournalRow]:
        return [row for row in rows if row.time <= self.before]

    def rows_after(
        self, rows: Iterable[JournalRow], references: Sequence[str], last_rows: Iterable[JournalRow]
    ) -> list[JournalRow]:
        """The gap, then the states in `last_rows` again to end the gap, and then the rows since the jump."""
        return [
            *gap_rows(references, self.gap_start + _AFTER_REPEATED_STATES_S),
            *(row._replace(time=self.after) for row in last_rows),
            *(row for row in rows if row.time > self.before),
        ]


class ClockJumpDetector:
    """Compares the wall clock with the event loop's monotonic clock. The write buffer handles jumps back."""

    def __init__(self, hass: HomeAssistant, buffer: WriteBuffer) -> None:
        self._hass, self._buffer = hass, buffer
        self._checked_at = self._checked_at_monotonic = 0.0

    def reset(self, time: float) -> None:
        self._checked_at, self._checked_at_monotonic = time, self._hass.loop.time()

    def check(self, time: float) -> ClockJump | None:
        """Return the jump ahead since the last check, if the skipped time is long enough to be a gap."""
        elapsed = self._hass.loop.time() - self._checked_at_monotonic
        before, after = self._checked_at + elapsed, time - elapsed
        self._checked_at, self._checked_at_monotonic = time, self._checked_at_monotonic + elapsed
        self._buffer.set_clock(time)
        gap_start = self._buffer.already_passed_until(before, after)
        return ClockJump(before, gap_start, after) if after - gap_start > LONGEST_RESTART_S else None
