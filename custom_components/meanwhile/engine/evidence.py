"""Lays out what the two networks said of some steps as a field for the CRF."""

from collections.abc import Sequence

import numpy as np

from .activities import Activity
from .crf import PAUSED, STATES, Field, Weights
from .features import GAP, LAST_CHANGE, TIME, Floats
from .hindsight import Hindsight
from .trail import Steps

NODE_FEATURES, LINK_FEATURES, SKIP_FEATURES = 7, 5, 4
WEIGHT_SHAPES = (NODE_FEATURES, STATES), (LINK_FEATURES, STATES, STATES), (SKIP_FEATURES, STATES, STATES)
RULED_OUT = -50.0

_SUREST = 6
_SKIPS_PER_END = 3


def chance(logits: Floats) -> Floats:
    chances: Floats = np.tanh(logits / 2) / 2 + 0.5
    return chances


def runs_of(line: np.typing.NDArray[np.bool_]) -> Steps:
    """[runs, 2]: where each run of true values starts, and the place after its end."""
    return np.flatnonzero(np.diff(line, prepend=False, append=False)).reshape(-1, 2)


def field_of(moments: Floats, live: Floats, hindsight: Hindsight, activities: Sequence[Activity]) -> Field:
    """Moments [steps, moment] with the live logits [steps, 2, activities]. There is a chain for each activity."""
    logits = np.concatenate([hindsight.logits, live], axis=1).clip(-_SUREST, _SUREST).swapaxes(0, 1)
    active = chance(logits[0])
    ones = np.ones_like(active)
    # Evidence counts by how long it lasts, against how long the activity usually does.
    lasting = np.append(moments[1:, GAP], 30).clip(1, 600)[:, None] / 10
    worth = np.sqrt(lasting) * (300 / np.clip([activity.usual_stretch for activity in activities], 10, 900)) ** 0.6
    said = np.stack([ones, *logits / 3, active, active.sum(1, keepdims=True) - active], axis=-1) * worth[..., None]
    rise = np.diff(logits[0], axis=0) / 2
    stirred = (moments[1:, TIME] == moments[1:, LAST_CHANGE])[:, None]
    links = np.stack(np.broadcast_arrays(1.0, rise, np.abs(rise), np.log(lasting[:-1]) / 2, stirred), axis=-1)
    known = np.zeros((*active.shape, STATES))
    known[:, [activity.max_pause == 0 for activity in activities], PAUSED] = RULED_OUT
    skips, skip_ends = _skips(moments[:, TIME], active > 0.5, hindsight.codes, activities)
    return Field(said, links, skips, skip_ends, known)


def _skips(
    times: Floats, likely: np.typing.NDArray[np.bool_], codes: Floats, activities: Sequence[Activity]
) -> tuple[Floats, Steps]:
    """From the end of each likely stretch to the next few starts, by how alike the BiLSTM codes the two stretches."""
    features, ends = [], []
    for chain, activity in enumerate(activities):
        stretches = runs_of(likely[:, chain]).tolist()
        looks = [codes[start:end].mean(0) for start, end in stretches]
        looks = [look / (np.linalg.norm(look) + 1e-6) for look in looks]
        for earlier, (_, end) in enumerate(stretches):
            for later in range(earlier + 1, min(earlier + 1 + _SKIPS_PER_END, len(stretches))):
                start = stretches[later][0]
                if (gap := times[start] - times[end]) <= activity.max_pause:
                    alike = 4 * (looks[earlier] @ looks[later] - 0.75)
                    features.append([1, alike, np.log(gap / 60) / 2, later == earlier + 1])
                    ends.append([(end - 1) * len(activities) + chain, start * len(activities) + chain])
    return np.array(features, float).reshape(-1, SKIP_FEATURES), np.array(ends, np.int64).reshape(-1, 2)


def check_weights(weights: Weights) -> None:
    if tuple(part.shape for part in weights) != WEIGHT_SHAPES or not all(np.abs(part).max() < 1e3 for part in weights):
        raise ValueError("its CRF does not have the expected weights")
