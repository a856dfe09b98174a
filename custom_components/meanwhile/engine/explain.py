"""Why an activity was shown: the sync-LSTM is run again without an input, and with that input alone.

Both are needed, because of two inputs that say the same, neither would be missed.
"""

from collections.abc import Iterable
from datetime import tzinfo

import numpy as np
from numpy.typing import NDArray

from .evidence import chance
from .features import CHANGED_AT, LEVEL
from .inputs import Reading
from .live import LiveNetwork
from .model_file import Model
from .runtime import best_runtime
from .steps import Stepper
from .streams import Streams
from .trail import Trail
from .views import look_back

_STEPS, _WARM_UP_STEPS = 32, 8
_MOST_INPUTS = 20


def weigh_inputs(
    model: Model, readings: Iterable[Reading], zone: tzinfo, activity: str, start: float, end: float
) -> dict[int, float]:
    """For the inputs that were on or changed last, by number: what each adds to the mean chance in that period."""
    manifest, streams = model.manifest, Streams(model.manifest.inputs)
    inputs = len(manifest.inputs)
    trail = Trail.of(Stepper(manifest.inputs, manifest.features, zone), (r for r in readings if r.input < inputs), end)
    if not len(trail):
        return {}
    replay = trail.replay()
    during = (replay.times.searchsorted(np.linspace(start, end, _STEPS), "right") - 1).clip(0)
    steps = np.concatenate([(during[0] - np.arange(_WARM_UP_STEPS, 0, -1)).clip(0), during])
    view, network = look_back(replay, steps), model.live.load(best_runtime())
    features, column = view.features(manifest.features), [one.id for one in manifest.activities].index(activity)
    owners = np.repeat(np.arange(inputs), [source.channels for source in manifest.inputs])

    def mean_chance(kept: NDArray[np.bool_]) -> float:
        logits = LiveNetwork(network, streams).run(features._replace(channels=features.channels * kept))
        return float(chance(manifest.by_activity(logits))[_WARM_UP_STEPS:, 0, column].mean())

    last_stirred = np.where(view.traces[..., LEVEL].any(0), end, view.traces[-1, :, CHANGED_AT])
    candidates = list(dict.fromkeys(owners[np.argsort(-last_stirred, kind="stable")].tolist()))[:_MOST_INPUTS]
    with_all, with_none = mean_chance(owners >= 0), mean_chance(owners < 0)
    return {
        number: (with_all - mean_chance(owners != number) + mean_chance(owners == number) - with_none) / 2
        for number in candidates
    }
