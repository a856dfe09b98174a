"""The timeline that users see: the model's guesses, overruled by the labels."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..core.periods import Period, Periods
from ..decoding.states import ActivityState
from ..decoding.timeline import Span
from .labels import GroundTruth
from .scoring import periods_of

# A remainder of a guess beside a label is dropped if it is shorter than this.
SHORTEST_S = 5


class CorrectedEpisode(NamedTuple):
    activity: str
    stretches: list[Period]

    @property
    def start(self) -> float:
        return self.stretches[0][0]

    @property
    def end(self) -> float:
        return self.stretches[-1][1]

    @property
    def pauses(self) -> list[Period]:
        return [(before[1], after[0]) for before, after in pairwise(self.stretches)]


def open_guesses(guesses: Iterable[Span], truth: GroundTruth, activity: str) -> Periods:
    """The guessed periods that no label or review covers."""
    guessed = periods_of(guesses, activity)
    whole = {*guessed}
    return Periods(one for one in guessed - truth.known(activity) if one[1] - one[0] >= SHORTEST_S or one in whole)


def corrected(
    guesses: Sequence[Span], truth: GroundTruth, max_pauses: Mapping[str, float], within: Period
) -> list[CorrectedEpisode]:
    """The episodes of the activities in `max_pauses`, cut off at both ends of `within`, in order of start."""
    episodes = []
    for activity, max_pause in max_pauses.items():
        own = [span for span in guesses if span.activity == activity and span.state is ActivityState.ACTIVE]
        # Guessed episodes stay apart however close they are, because a gap in the record may lie between them.
        apart = {(before.end, after.start) for before, after in pairwise(own) if before.episode != after.episode}
        stretches: list[Period] = []
        for start, end in (open_guesses(own, truth, activity) | truth.happened(activity)) & Periods([within]):
            if not stretches or start - stretches[-1][1] > max_pause or (stretches[-1][1], start) in apart:
                episodes.append(CorrectedEpisode(activity, stretches := []))
            stretches.append((start, end))
    return sorted(episodes, key=lambda episode: episode.start)
