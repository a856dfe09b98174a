"""What labels mean. The panel, the calendars, the actions and the trainer all use these rules.

In order of precedence:
1. A person's label that an activity happened.
2. A denial: a person's label that the activity did not happen.
3. A sure sign's label.
4. A review, for the activities that it covers: where there is no label, nothing happened.
5. The model's guess, which says nothing about the truth.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from uuid import uuid4

from mashumaro import DataClassDictMixin

from ..core.activities import REVIEWED
from ..core.periods import NO_TIME, Period, Periods


class Source(StrEnum):
    ACTION = "action"
    CALENDAR = "calendar"
    FILE = "file"
    GUESS = "guess"  # the model's guess, accepted as it was
    PANEL = "panel"
    QUESTION = "question"
    SURE_SIGN = "sure_sign"


# The model chose the times of these labels, so a score that rests on them flatters the model.
_ACCEPTED = {Source.GUESS, Source.QUESTION}


def new_id() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class Label(DataClassDictMixin):
    """A denial if `happened` is false, and a review if the activity is REVIEWED.

    `covers` are the activities that a review speaks for, or None for all.
    `origin` is the guess, or the sure sign's label, that a person made this label from.
    """

    activity: str
    start: float
    end: float
    happened: bool = True
    source: Source = Source.PANEL
    id: str = field(default_factory=new_id)
    covers: tuple[str, ...] | None = None
    origin: Period | None = None

    @property
    def period(self) -> Period:
        return self.start, self.end

    @property
    def by_user(self) -> bool:
        return self.source is not Source.SURE_SIGN


def labelled_periods(labels: Iterable[Label]) -> Periods:
    return Periods(label.period for label in labels)


class GroundTruth:
    """What some labels say of each activity. Nothing is known in `gaps`, so nothing is learned or scored there."""

    def __init__(self, labels: Iterable[Label], gaps: Periods = NO_TIME) -> None:
        self._gaps = gaps
        self._affirmed, self._denials = defaultdict[str, list[Label]](list), defaultdict[str, list[Label]](list)
        for label in labels:
            (self._affirmed if label.happened else self._denials)[label.activity].append(label)

    def happened(self, activity: str) -> Periods:
        by_signs = labelled_periods(self._affirmed[activity]) - labelled_periods(self._denials[activity])
        return (self._labelled_by_user(activity) | by_signs) - self._gaps

    def denied(self, activity: str) -> Periods:
        """The periods of which a user said outright that the activity did not happen."""
        return labelled_periods(self._denials[activity]) - self._labelled_by_user(activity) - self._gaps

    def reviewed(self, activity: str | None = None) -> Periods:
        """The periods in which the activity's labels are complete. With no activity, all reviewed periods."""
        reviews = self._affirmed[REVIEWED]
        covering = (one for one in reviews if activity is None or one.covers is None or activity in one.covers)
        return labelled_periods(covering) - self._gaps

    def scored(self, activity: str) -> Periods:
        """The periods that can be scored. A label outside a review says nothing about the time around it."""
        return self.reviewed(activity) | self.denied(activity)

    def known(self, activity: str) -> Periods:
        """The periods for which the labels say whether the activity happened."""
        return self.scored(activity) | self.happened(activity)

    def accepted(self, activity: str) -> Periods:
        """The part of `happened` that rests on accepted guesses alone."""
        others = (label for label in self._affirmed[activity] if label.source not in _ACCEPTED)
        return self.happened(activity) - labelled_periods(others)

    def _labelled_by_user(self, activity: str) -> Periods:
        return labelled_periods(label for label in self._affirmed[activity] if label.by_user)
