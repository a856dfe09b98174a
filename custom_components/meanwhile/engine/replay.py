"""Replays the past through a recognizer. Catching up, the panel, the set-up preview and the command all do so here."""

from collections.abc import Iterable
from typing import NamedTuple

from .episodes import Event
from .features import DAY, LONG_AGO
from .inputs import Reading
from .recognizer import Recognizer
from .timeline import Span, spans_of

# How much of the past a recognizer is given before the time that matters. The slowest feature looks back a day.
WARM_UP_S = DAY


class Timelines(NamedTuple):
    live: list[Span]
    settled: list[Span]


class Replayer:
    """Takes the readings whole or in pieces, with the same result. `events` are the live ones so far."""

    def __init__(self, recognizer: Recognizer) -> None:
        self.recognizer = recognizer
        self.events: list[Event] = []
        self._until = LONG_AGO

    def feed(self, readings: Iterable[Reading], until: float) -> None:
        """Take readings in order of time, none after `until`."""
        self.events += self.recognizer.run(readings, until)
        self._until = until

    def timelines(self) -> Timelines:
        """Both views, up to where it has been fed. Call it once, at the end."""
        settler = self.recognizer.settler
        settled = settler.episodes.take_events() + settler.preview(self._until)
        return Timelines(spans_of(self.events, self._until), spans_of(settled, self._until))
