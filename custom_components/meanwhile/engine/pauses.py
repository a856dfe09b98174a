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


def under_way(
    episodes: Episodes, recent: Recent, time: float, gap: float, active: Sequence[float], live: Sequence[float]
) -> list[float]:
    """For each activity, the chance that its episode goes on. `active` and `live` are the sync-LSTM's two outputs."""
    chances, asked = [float(chance >= PLAINLY_OVER) for chance in live], []
    for number, activity in enumerate(episodes.activities.values()):
        episode = episodes.standing.episodes.get(activity.id)
        if episode and activity.max_pause and chances[number]:
            if episode.state is State.ACTIVE:
                due = episodes.stops(activity, active[number], time)
            else:
                due = _reviews(time - episode.since) > _reviews(time - gap - episode.since)
            if due:
                asked.append(number)
    if asked and time > episodes.standing.time:
        _, beliefs = recent.look_over(max(recent.noted - _TRAILING_STEPS, 0), recent.noted, time, {})
        for number in asked:
            chances[number] = 1 - float(beliefs[-1, number, IDLE])
    return chances


def _reviews(age: float) -> int:
    return int(max(age, 0) // _FIRST_REVIEW).bit_length()
