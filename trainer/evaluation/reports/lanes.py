"""Draws a period as a lane per activity, for the terminal and for pages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import NamedTuple

import numpy as np
from rich.table import Table
from rich.text import Text

from meanwhile.engine.core.periods import Period, Periods
from meanwhile.engine.decoding.states import ActivityState
from meanwhile.engine.decoding.timeline import Span
from meanwhile.engine.learning.scoring import periods_of

_TICK_SPACINGS = (60, 300, 600, 1800, 3600, 7200, 10800)
_MAX_TICKS = 8
_SHOWN_PAUSE_S = 20  # a character spans minutes, so most pauses would not fill half of one
_STYLES = "default", "cyan", "green"


class Track(NamedTuple):
    active: Periods
    paused: Periods


def tracks_of(spans: Sequence[Span], activities: Iterable[str]) -> dict[str, Track]:
    return {name: Track(periods_of(spans, name), periods_of(spans, name, ActivityState.PAUSED)) for name in activities}


class Bar(NamedTuple):
    """`left` and `width` are in percent of the period."""

    left: float
    width: float
    state: str
    times: str


@dataclass(frozen=True)
class Lanes:
    """`views` has a track per activity for the truth, the live view and the settled view."""

    names: Mapping[str, str]
    views: Mapping[str, Mapping[str, Track]]
    period: Period
    zone: tzinfo

    @property
    def title(self) -> str:
        return f"{datetime.fromtimestamp(self.period[0], self.zone):%A %Y-%m-%d}"

    @property
    def activities(self) -> list[str]:
        """The activities that are active in the period, in any view."""
        tracks = self.views.values()
        return [name for name in self.names if any(view[name].active.seconds_between(*self.period) for view in tracks)]

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """The time axis, as (percent of the period, clock)."""
        start, end = self.period
        spacing = next(
            (seconds for seconds in _TICK_SPACINGS if (end - start) / seconds <= _MAX_TICKS), _TICK_SPACINGS[-1]
        )
        offset = datetime.fromtimestamp(start, self.zone).utcoffset()
        first = start + -(start + (offset.total_seconds() if offset else 0)) % spacing
        return [(self._percent(time), self._clock(time)[:5]) for time in np.arange(first, end, spacing).tolist()]

    def bars(self, view: str, activity: str) -> list[Bar]:
        return [
            Bar(
                left := self._percent(start),
                self._percent(end) - left,
                state,
                f"{self._clock(start)} to {self._clock(end)}",
            )
            for state, periods in self.views[view][activity]._asdict().items()
            for start, end in periods & Periods([self.period])
        ]

    def in_terminal(self, width: int) -> Table:
        cells = max(width - max(map(len, self.names.values())) - max(map(len, self.views)) - 4, 20)
        edges, axis = np.linspace(*self.period, cells + 1), ""
        for left, clock in self.ticks:
            if len(axis) <= (column := round(left * cells / 100)) <= cells - len(clock):
                axis = axis.ljust(column) + clock + " "
        table = Table.grid(padding=(0, 1))
        table.add_row("", "", axis.rstrip())
        for activity in self.activities:
            for number, (view, tracks) in enumerate(self.views.items()):
                active, paused = (periods.seconds_between(edges[:-1], edges[1:]) for periods in tracks[activity])
                marks = np.select([paused > np.minimum(active, _SHOWN_PAUSE_S), active > 0], ["░", "█"], "·")
                table.add_row("" if number else self.names[activity], view, Text("".join(marks), _STYLES[number]))
        return table

    def _percent(self, time: float) -> float:
        return 100 * (time - self.period[0]) / (self.period[1] - self.period[0])

    def _clock(self, time: float) -> str:
        return f"{datetime.fromtimestamp(time, self.zone):%H:%M:%S}"
