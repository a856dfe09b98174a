"""The edits that a user can make. Each takes a list of labels and returns the new list.

An edit labels only what the user said, and denies only what the user removed.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from ..core.activities import REVIEWED
from ..core.errors import MeanwhileError
from ..core.periods import Period, Periods
from ..decoding.timeline import Span
from .corrected import SHORTEST_S, open_guesses
from .labels import GroundTruth, Label, Source, labelled_periods, new_id

# The length of the label of `stop`, and of `start` with no duration.
ACTION_LABEL_S = 120
_DRAWN = {Source.PANEL, Source.CALENDAR}


class BarKind(StrEnum):
    GUESS = "guess"
    LABEL = "label"
    DENIAL = "denial"


class Stretch(NamedTuple):
    activity: str
    start: float
    end: float


class Bar(NamedTuple):
    """Something in an activity's lane that can be selected. `id` and `source` are those of its label."""

    activity: str
    start: float
    end: float
    kind: BarKind
    id: str | None = None
    source: Source | None = None


def bars_of(labels: Sequence[Label], guesses: Sequence[Span], activities: Iterable[str]) -> list[Bar]:
    """The parts of each label that no other overrules, and the parts of the guesses that no label covers."""
    truth, bars = GroundTruth(labels), []
    for activity in activities:
        bars += [Bar(activity, *period, BarKind.GUESS) for period in open_guesses(guesses, truth, activity)]
        holding = {BarKind.LABEL: truth.happened(activity), BarKind.DENIAL: truth.denied(activity)}
        for label in (label for label in labels if label.activity == activity):
            kind = BarKind.LABEL if label.happened else BarKind.DENIAL
            parts = Periods([label.period]) & holding[kind]
            bars += [Bar(activity, *period, kind, label.id, label.source) for period in parts]
    return sorted(bars, key=lambda bar: bar.start)


def add_label(labels: Sequence[Label], new: Label) -> list[Label]:
    """The latest label wins: it cuts its opposites out of its period. A duplicate is not added again."""
    rest = _cut(labels, new.activity, new.period, happened=not new.happened)
    duplicate = any(
        (one.activity, one.period, one.happened) == (new.activity, new.period, new.happened) for one in rest
    )
    return rest if duplicate else [*rest, new]


def reshape(labels: Sequence[Label], bar: Bar | None, into: Sequence[Stretch]) -> list[Label]:
    """Add, move, resize, split or delete.

    Time that the edit removes from the bar's origin is denied. Other guesses and denials under the bar stay.
    """
    if bar is None:
        return [*labels, *(Label(*one) for one in into)]
    old = next((label for label in labels if label.id == bar.id), None)
    if bar.id and not old:
        raise MeanwhileError("that label is gone")
    origin, place = _origin(bar, old), Periods([(bar.start, bar.end)])
    result = [part for label in labels for part in (_parts(label, place) if label is old else [label])]
    result += [Label(*one, origin=origin if one.activity == bar.activity else None) for one in into]
    if origin:
        for taken in Periods(one[1:] for one in into if one.activity == bar.activity) & Periods([origin]):
            result = _cut(result, bar.activity, taken, happened=False)
        kept = labelled_periods(one for one in result if one.activity == bar.activity and one.happened and one.by_user)
        for start, end in (Periods([origin]) & place) - kept:
            if end - start >= SHORTEST_S or not into:
                result = add_label(result, Label(bar.activity, start, end, happened=False))
    return result


def confirm(labels: Sequence[Label], stretch: Stretch) -> list[Label]:
    """Accept a guess. It merges with any accepted guess that it touches, such as the other half of a night."""
    accepted = (one for one in labels if (one.activity, one.source) == (stretch.activity, Source.GUESS))
    joined = [one for one in accepted if one.start <= stretch.end and one.end >= stretch.start]
    ((start, end),) = labelled_periods(joined) | Periods([stretch[1:]])
    return add_label(
        [one for one in labels if one not in joined], Label(stretch.activity, start, end, source=Source.GUESS)
    )


def is_reviewed(labels: Sequence[Label], period: Period, activities: Iterable[str]) -> bool:
    truth = GroundTruth(labels)
    return all((Periods([period]) - truth.reviewed(activity)).seconds < SHORTEST_S for activity in activities)


def review(labels: Sequence[Label], guesses: Sequence[Span], period: Period, shown: Collection[str]) -> list[Label]:
    """Accept the guesses that are left. The review covers the activities that were shown, and no other."""
    truth, (start, end) = GroundTruth(labels), period

    def superseded(old: Label) -> bool:
        inside = old.activity == REVIEWED and start <= old.start and old.end <= end
        return inside and old.covers is not None and {*old.covers} <= {*shown}

    result = [old for old in labels if not superseded(old)]
    for activity in shown:
        for part in open_guesses(guesses, truth, activity) & Periods([period]):
            result = confirm(result, Stretch(activity, *part))
    return [*result, Label(REVIEWED, *period, covers=(*shown,))]


def unreview(labels: Sequence[Label], period: Period) -> list[Label]:
    return _cut(labels, REVIEWED, period, happened=True)


def add_action_label(labels: Sequence[Label], new: Label, held_since: float | None) -> list[Label]:
    """Add the label of a `start` or `stop`, and end any label of the activity that is still running.

    `held_since` is the time of an earlier `start` that still holds. That label is extended up to now.
    """

    def ends_now(old: Label) -> bool:
        held = held_since is not None and old.happened and old.source is Source.ACTION and old.end > held_since
        return old.activity == new.activity and old.start <= new.start and (held or old.end > new.start)

    ended = (replace(old, end=new.start) if ends_now(old) else old for old in labels)
    return add_label([old for old in ended if old.end > old.start], new)


def add_sign_label(labels: Sequence[Label], new: Label) -> list[Label]:
    """Add a sure sign's label. It ends at a user's `stop`, and leaves out denied time."""
    denials = [one for one in labels if one.activity == new.activity and not one.happened]
    stops = (one.start for one in denials if one.source is Source.ACTION and one.start >= new.start)
    parts = _parts(replace(new, end=min([new.end, *stops])), labelled_periods(denials))
    return [*(old for old in labels if old.id != new.id), *parts]


def _origin(bar: Bar, label: Label | None) -> Period | None:
    """The period that would still be shown without the bar. A label that was not drawn has a guess under it."""
    if label is None:
        return bar.start, bar.end
    if not label.happened:
        return None
    return label.origin if label.source in _DRAWN else label.period


def _cut(labels: Iterable[Label], activity: str, period: Period, *, happened: bool) -> list[Label]:
    hole = Periods([period])
    return [
        part
        for label in labels
        for part in (_parts(label, hole) if (label.activity, label.happened) == (activity, happened) else [label])
    ]


def _parts(label: Label, holes: Periods) -> list[Label]:
    """Split a label around the holes. The first part keeps the label's id."""
    return [
        replace(label, start=start, end=end, id=new_id() if number else label.id)
        for number, (start, end) in enumerate(Periods([label.period]) - holes)
    ]
