"""Events as rows of a timeline."""

from collections.abc import Iterable
from typing import NamedTuple

from .episodes import Event, State


class Span(NamedTuple):
    """A stretch or a pause."""

    activity: str
    state: State
    start: float
    end: float
    episode: str


def spans_of(events: Iterable[Event], until: float) -> list[Span]:
    """In order of start. What is still under way is cut off at `until`."""
    spans, under_way = [], dict[str, Span]()
    for time, _, episode in events:
        if before := under_way.pop(episode.activity, None):
            spans.append(before._replace(end=time))
        if episode.state is not State.IDLE:
            under_way[episode.activity] = Span(episode.activity, episode.state, time, until, episode.id)
    spans += under_way.values()
    return sorted((span for span in spans if span.end > span.start), key=lambda span: (span.start, span.activity))
