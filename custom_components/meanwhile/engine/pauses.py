"""Decides, live, whether an activity that has stopped is only paused.

The BiLSTM-SCCRF is asked as a stretch stops, and again each time that the pause has doubled in length. In between,
the sync-LSTM's second output can end an episode that is plainly over.
"""

from collections.abc import Sequence

from .crf import IDLE
from .episodes import Episodes, State
from .recent import Recent

PLAINLY_OVER = 0.15
_TRAILING_STEPS = 24
_FIRST_REVIEW = 30


def still_under_way(live: Sequence[float]) -> list[float]:
    """For each activity, the chance that its episode goes on, by the sync-LSTM's second output alone."""
    return [1.0 if chance >= PLAINLY_OVER else 0.0 for chance in live]


def to_review(
    episodes: Episodes, time: float, gap: float, active: Sequence[float], under_way: Sequence[float]
) -> list[int]:
    """The numbers of the activities that the BiLSTM-SCCRF is to be asked about at this step."""
    asked = []
    for key, episode in episodes.standing.episodes.items():
        activity, number = episodes.activities[key], episodes.numbers[key]
        if activity.max_pause and under_way[number]:
            if episode.state is State.ACTIVE:
                due = episodes.stops(activity, active[number], time)
            else:
                due = _reviews(time - episode.since) > _reviews(time - gap - episode.since)
            if due:
                asked.append(number)
    return asked if time > episodes.standing.time else []


def review(recent: Recent, time: float, asked: Sequence[int], under_way: list[float]) -> None:
    """Puts the BiLSTM-SCCRF's chances for the activities that are `asked` about into `under_way`."""
    steps = len(recent.trail)
    _, beliefs = recent.look_over(max(steps - _TRAILING_STEPS, 0), steps, time, {})
    for number in asked:
        under_way[number] = 1 - float(beliefs[-1, number, IDLE])


def _reviews(age: float) -> int:
    return int(max(age, 0) // _FIRST_REVIEW).bit_length()
