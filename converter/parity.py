"""Checks that a converted model gives the same episodes as the Keras networks that it came from."""

from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.arrays import Floats, Indices, sigmoid
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.decoding.offline import live_states, settled_states
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.model.model_file import Model
from meanwhile.engine.networks.bilstm import run_bilstm
from meanwhile.engine.networks.sync_lstm import run_sync_lstm
from meanwhile.engine.tflite.executor import Executor
from meanwhile.engine.tflite.runtime import Network

MOST_DIFFERING = 0.005
# Int8 weights move a probability by up to about this much, which can tip a whole episode that lies on a threshold.
_TIE = 0.03


class _View(NamedTuple):
    """The decoded states [steps, activities], and the probabilities [steps, 2, activities] of the view's network."""

    states: Indices
    probabilities: Floats


def check_parity(model: Model, live: Network, settled: Network, sample: StepLog) -> float:
    """Decode both views with both sets of networks. Return the larger share of steps that differ, or raise.

    A step differs if any activity is idle, active or paused in one timeline and not in the other.
    """
    trained = _views(model, live, settled, sample)
    converted = _views(model, model.live.load(Executor), model.settled.load(Executor), sample)
    shares = {name: _share_differing(trained[name], converted[name]) for name in trained}
    for name, share in shares.items():
        if share > MOST_DIFFERING:
            raise MeanwhileError(
                f"the converted {name} gives other episodes than the trained one on {share:.1%} of steps, more than "
                f"the limit of {MOST_DIFFERING:.1%}; train again with another --seed"
            )
    return max(shares.values())


def _views(model: Model, live: Network, settled: Network, sample: StepLog) -> dict[str, _View]:
    """By the name of the network that decides the view."""
    manifest, index, steps = model.manifest, sample.indexed(), np.arange(len(sample))
    sync_lstm = manifest.by_activity(run_sync_lstm(live, manifest.streams, index, steps))
    bilstm = run_bilstm(settled, index, steps, index.times[-1])
    bilstm = bilstm._replace(logits=manifest.by_activity(bilstm.logits))
    return {
        "sync-LSTM": _View(live_states(manifest, index.times, sync_lstm), sigmoid(sync_lstm)),
        "BiLSTM": _View(settled_states(model, index, sync_lstm, bilstm), sigmoid(bilstm.logits)),
    }


def _share_differing(trained: _View, converted: _View) -> float:
    is_tie = np.abs(trained.probabilities - converted.probabilities).max(1) <= _TIE
    return float(((trained.states != converted.states) & ~is_tie).any(1).mean())
