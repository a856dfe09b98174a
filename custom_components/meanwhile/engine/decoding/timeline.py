"""Turns events into the rows of a timeline."""

from collections.abc import Iterable
from typing import NamedTuple

from .episodes import EpisodeEvent
from .states import ActivityState


class Span(NamedTuple):
    """A stretch or a pause."""

    activity: str
    state: ActivityState
    start: float
    end: float
    episode: str


class Timelines(NamedTuple):
    live: list[Span]
    settled: list[Span]


def spans_of(events: Iterable[EpisodeEvent], until: float) -> list[Span]:
    """The spans in order of start. One that is still under way is cut off at `until`."""
    spans, under_way = [], dict[str, Span]()
    for time, _, episode in events:
        if before := under_way.pop(episode.activity, None):
            spans.append(before._replace(end=time))
        if episode.state is not ActivityState.IDLE:
            under_way[episode.activity] = Span(episode.activity, episode.state, time, until, episode.id)
    spans += under_way.values()
    return sorted((span for span in spans if span.end > span.start), key=lambda span: (span.start, span.activity))
