"""Runs a converted model beside the Keras networks that it came from."""

import numpy as np

from meanwhile.engine.errors import MeanwhileError
from meanwhile.engine.evidence import chance
from meanwhile.engine.executor import Executor
from meanwhile.engine.features import Floats
from meanwhile.engine.hindsight import look_over
from meanwhile.engine.live import live_logits
from meanwhile.engine.manifest import Manifest
from meanwhile.engine.model_file import Model
from meanwhile.engine.runtime import Network
from meanwhile.engine.streams import Streams
from meanwhile.engine.trail import Replay

MOST_DIFFERING = 0.005
# A chance that is this near a threshold in both runs is a tie, which rounding may break either way.
_TIE = 0.01


def check_parity(model: Model, live: Network, settled: Network, sample: Replay) -> float:
    """Gives the larger of the two networks' shares of steps with a differing decision, or refuses the model."""
    steps, streams = np.arange(len(sample.times)), Streams(model.manifest.inputs)
    runs = {
        "sync-LSTM": [live_logits(network, streams, sample, steps) for network in (live, model.live.load(Executor))],
        "BiLSTM": [
            look_over(network, sample, steps, sample.times[-1]).logits
            for network in (settled, model.settled.load(Executor))
        ],
    }
    shares = {name: _differing(model.manifest, *logits) for name, logits in runs.items()}
    for name, share in shares.items():
        if share > MOST_DIFFERING:
            raise MeanwhileError(
                f"the converted {name} decides otherwise than the trained one on {share:.1%} of steps, more than the "
                f"limit of {MOST_DIFFERING:.1%}; train again with another --seed"
            )
    return max(shares.values())


def _differing(manifest: Manifest, *logits: Floats) -> float:
    thresholds = np.array([activity.on for activity in manifest.activities])
    before, after = (chance(manifest.by_activity(one)[:, 0]) for one in logits)
    return float((((before > thresholds) != (after > thresholds)) & (np.abs(before - after) > _TIE)).any(1).mean())
