"""Checks that a converted model gives the same episodes as the Keras networks that it came from."""

import numpy as np

from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.decoding.bilstm_crf import BiLstmCrf
from meanwhile.engine.decoding.offline import decode_log
from meanwhile.engine.decoding.states import ActivityState
from meanwhile.engine.decoding.timeline import Span, Timelines
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.learning.scoring import periods_of
from meanwhile.engine.model.model_file import Model
from meanwhile.engine.networks.sync_lstm import run_sync_lstm
from meanwhile.engine.tflite.executor import Executor
from meanwhile.engine.tflite.runtime import Network

MOST_DIFFERING = 0.005


def check_parity(model: Model, live: Network, settled: Network, sample: StepLog) -> float:
    """Decode both views with both sets of networks. Return the larger share of differing states, or raise.

    A state is idle, active or paused, of one activity at one step.
    """
    trained = _timelines(model, live, settled, sample)
    converted = _timelines(model, model.live.load(Executor), model.settled.load(Executor), sample)
    shares = {
        view: float((_states(model, before, sample) != _states(model, after, sample)).mean())
        for view, before, after in zip(Timelines._fields, trained, converted, strict=True)
    }
    for view, share in shares.items():
        if share > MOST_DIFFERING:
            raise MeanwhileError(
                f"the converted model's {view} view differs from the trained one's in {share:.1%} of its states, more "
                f"than the limit of {MOST_DIFFERING:.1%}; train again with another --seed"
            )
    return max(shares.values())


def _timelines(model: Model, live: Network, settled: Network, sample: StepLog) -> Timelines:
    manifest = model.manifest
    logits = run_sync_lstm(live, manifest.streams, sample.indexed(), np.arange(len(sample)))
    return decode_log(BiLstmCrf(manifest, settled, model.crf), sample, manifest.by_activity(logits))


def _states(model: Model, spans: list[Span], sample: StepLog) -> np.typing.NDArray[np.int_]:
    """[activities, steps]: 0 for idle, 1 for active and 2 for paused."""

    def state_at_steps(activity: str) -> np.typing.NDArray[np.int_]:
        active, paused = (periods_of(spans, activity, state) for state in (ActivityState.ACTIVE, ActivityState.PAUSED))
        return np.select([active.contains(sample.times), paused.contains(sample.times)], [1, 2])

    return np.array([state_at_steps(activity.id) for activity in model.manifest.activities])
