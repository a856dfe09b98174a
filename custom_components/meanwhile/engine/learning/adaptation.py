"""The result of learning: adapters, the decoder's settings that go with them, and a report for the user."""

from dataclasses import dataclass, replace

from mashumaro import DataClassDictMixin

from ..core.activities import Activity
from ..core.periods import Periods
from ..model.manifest import BeforeLearning
from ..model.model_file import Model
from ..networks.adapter import Adapter

# Raise this when the same labels and days would give another adapter, so that stored results are made anew.
RECIPE = 2


@dataclass(frozen=True)
class ActivityReport(DataClassDictMixin):
    """What was learned about one activity, from how much, and what that changed on the replayed days."""

    examples: int  # stretches in which it happened
    denials: int
    reviewed_days: float
    # From 0 to 1: how much of what the reviewed days taught is in use. The rest did not hold on held-out labels.
    # Denials, and examples outside reviewed days, always count in full.
    trust: float
    # F1 over time in percent, on reviewed time that was held out of the fitting. None with too little of it.
    f1_before: float | None
    f1_after: float | None
    # The time in which it now shows and did not before, and the reverse, in seconds a day.
    added_s: float
    removed_s: float
    inputs: tuple[str, ...]  # the keys of the few inputs that the change rests on most


@dataclass(frozen=True)
class Adaptation(DataClassDictMixin):
    """`activities` has the learned thresholds and areas. `taught` is the reviewed time that was learned from."""

    adapters: tuple[Adapter, ...]
    activities: tuple[Activity, ...]
    reports: dict[str, ActivityReport]
    taught: tuple[tuple[float, float], ...]
    days: int  # how many days of history were replayed

    def applied_to(self, base: Model) -> Model:
        """`base` is the model that was replayed. Its names, longest pauses and sure signs may have changed since."""
        learned, manifest = {activity.id: activity for activity in self.activities}, base.manifest
        activities = tuple(
            replace(learned.get(one.id, one), name=one.name, max_pause=one.max_pause) for one in manifest.activities
        )
        taught = tuple(Periods([*manifest.taught, *self.taught]))
        before = BeforeLearning(len(base.adapters), manifest.activities, manifest.taught)
        manifest = replace(manifest, activities=activities, taught=taught, before_learning=before)
        return replace(base, manifest=manifest, adapters=base.adapters + self.adapters)
