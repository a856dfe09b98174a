"""Explains an activity by ablation: the live model runs again without each input, and with that input alone.

Both runs are needed, because neither of two redundant inputs would be missed.
"""

from collections.abc import Iterable
from datetime import tzinfo

import numpy as np
from numpy.typing import NDArray

from ..core.arrays import sigmoid
from ..features.channel_state import CHANGED_AT, LEVEL
from ..features.step_log import StepLog
from ..features.windows import past_window
from ..inputs.input import Reading
from ..model.model_file import Model
from ..networks.sync_lstm import SyncLstmRunner
from ..tflite.runtime import best_runtime

_STEPS, _WARM_UP_STEPS = 32, 8
_MOST_INPUTS = 20


def input_attributions(
    model: Model, readings: Iterable[Reading], zone: tzinfo, activity: str, start: float, end: float
) -> dict[int, float]:
    """What each input adds to the mean P(active) in that period. Only inputs that were on or changed last are tried.

    The keys are positions in the manifest's `all_inputs`.
    """
    manifest, inputs = model.manifest, len(model.manifest.all_inputs)
    stepper, adapters = manifest.stepper(zone), model.load_adapters()
    stepper.steps_on_extras = bool(model.adapters)
    log = StepLog.of(stepper, (reading for reading in readings if reading.input < inputs), end)
    if not len(log):
        return {}
    index = log.indexed()
    during = (index.times.searchsorted(np.linspace(start, end, _STEPS), "right") - 1).clip(0)
    steps = np.concatenate([(during[0] - np.arange(_WARM_UP_STEPS, 0, -1)).clip(0), during])
    window, network = past_window(index, steps), model.live.load(best_runtime())
    features, column = window.features(manifest.features), [one.id for one in manifest.activities].index(activity)
    owners = np.repeat(np.arange(inputs), [source.channels for source in manifest.all_inputs])

    def mean_probability(kept: NDArray[np.bool_]) -> float:
        # The household's features would repeat what an ablated input says. The network is trained without them too.
        ablated = features._replace(channels=features.channels * kept, household=features.household * 0)
        logits = adapters.run(ablated, manifest.by_activity(SyncLstmRunner(network, manifest.streams).run(ablated)))
        return float(sigmoid(logits)[_WARM_UP_STEPS:, 0, column].mean())

    last_active = np.where(window.states[..., LEVEL].any(0), end, window.states[-1, :, CHANGED_AT])
    candidates = list(dict.fromkeys(owners[np.argsort(-last_active, kind="stable")].tolist()))[:_MOST_INPUTS]
    with_all, with_none = mean_probability(owners >= 0), mean_probability(owners < 0)
    return {
        number: (with_all - mean_probability(owners != number) + mean_probability(owners == number) - with_none) / 2
        for number in candidates
    }
