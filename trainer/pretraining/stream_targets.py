"""The targets of each stream in a simulated home: where each activity happens, and who does it."""

from collections.abc import Sequence

import numpy as np

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.arrays import Floats, Indices
from meanwhile.engine.core.periods import NO_TIME, Periods, union
from meanwhile.engine.features.streams import HOME, Streams

from ..data.dataset import Dataset
from ..simulator.household import Household

# The loss weight of a stream beside the home's. The home's own stream is nearly free, so that it can speak for an
# activity that is certain while its place is not.
_STREAM_WEIGHT, _HOME_STREAM_WEIGHT = 0.3, 0.05
_PLACELESS = {"away", "everyone_asleep", "phone_call"}


class StreamTargets:
    """Like `Dataset.targets`, for each stream. Few activities happen in any one stream, and only those are stored."""

    def __init__(
        self, household: Household, streams: Streams, dataset: Dataset, activities: Sequence[Activity]
    ) -> None:
        unplaced = [stretches for area, stretches in household.by_area.items() if area not in streams.areas]
        at_large = {
            key: periods if key in _PLACELESS else union(one.get(key, NO_TIME) for one in unplaced)
            for key, periods in household.labels.stretches.items()
        }
        by_stream = [at_large if area == HOME else household.by_area.get(area, {}) for area in streams.areas]
        by_stream += [household.by_person.get(person, {}) for person in streams.people]
        times, places, columns = dataset.index.times, [], []
        middles = times + dataset.seconds / 2
        for stream, stretches in enumerate(by_stream):
            for output, activity in enumerate(activities):
                if active := stretches.get(activity.id):
                    places += [(stream, 0, output), (stream, 1, output)]
                    columns += [active.contains(middles), Periods(active.array, activity.max_pause).contains(middles)]
        self._places = np.array(places, np.int64).reshape(-1, 3).T
        self._values = np.array(columns, bool).reshape(-1, len(times))
        self._outputs = len(activities)
        self.weights = np.full(len(streams), _STREAM_WEIGHT, np.float32)
        self.weights[streams.areas.index(HOME)] = _HOME_STREAM_WEIGHT

    def at(self, steps: Indices) -> Floats:
        """[streams, *steps.shape, 2, outputs]"""
        targets = np.zeros((len(self.weights), *steps.shape, 2, self._outputs), np.float32)
        streams, heads, outputs = self._places
        targets[streams, ..., heads, outputs] = self._values[:, steps]
        return targets
