"""Decodes logits that were computed beforehand, as training and conversion need."""

from bisect import bisect_left

import numpy as np

from ..core.activities import Activity
from ..core.arrays import Floats, Indices, sigmoid
from ..core.periods import Periods
from ..features.step_log import StepIndex
from ..model.decoder_settings import DecoderSettings
from ..model.manifest import Manifest
from ..model.model_file import Model
from ..networks.bilstm import BiLstmOutput
from ..networks.crf import ACTIVE, IDLE, PAUSED, infer
from ..networks.crf_features import factor_graph
from .decoder import Decoder, Prediction
from .smoother import decode
from .states import ActivityState

_NUMBERS = {ActivityState.IDLE: IDLE, ActivityState.ACTIVE: ACTIVE, ActivityState.PAUSED: PAUSED}


def live_stretches(
    activity: Activity, settings: DecoderSettings, times: Floats, probabilities: Floats, until: float
) -> Periods:
    """When the live view shows one activity as active, given its P(active) at each step."""
    decoder, edges = Decoder([activity], settings), list[float]()
    starts, stops = (
        [*np.flatnonzero(past).tolist(), len(times)]
        for past in (probabilities > activity.on, probabilities < activity.off)
    )
    step = 0
    while step < len(times):
        prediction = Prediction(float(times[step]), 0, [float(probabilities[step])], [0])
        edges += [transition.time for transition in decoder.step(prediction)]
        step += 1
        if decoder.is_steady:  # skip to the next step that is past a threshold
            candidates = stops if len(edges) % 2 else starts
            step = candidates[bisect_left(candidates, step)]
    edges += [transition.time for transition in decoder.advance(until)]
    return Periods(zip(edges[::2], [*edges[1::2], until], strict=False))


def live_states(manifest: Manifest, times: Floats, logits: Floats) -> Indices:
    """The live view [steps, activities] as the CRF's state numbers, from the sync-LSTM's logits [steps, 2, activities].

    Pauses are decided by the sync-LSTM alone, without the pause model.
    """
    decoder, current = Decoder(manifest.activities, manifest.decoder), {one.id: IDLE for one in manifest.activities}
    rows = []
    for time, (active, under_way) in zip(times.tolist(), sigmoid(logits).tolist(), strict=True):
        for transition in decoder.step(Prediction(time, 0, active, under_way)):
            current[transition.activity] = _NUMBERS[transition.state]
        rows.append([*current.values()])
    return np.array(rows)


def settled_states(model: Model, index: StepIndex, sync_lstm: Floats, bilstm: BiLstmOutput) -> Indices:
    """The settled view [steps, activities] as the CRF's state numbers. All steps are decided at once."""
    activities, settings = model.manifest.activities, model.manifest.decoder
    marginals = infer(factor_graph(index.contexts, sync_lstm, bilstm, activities, settings.crf), model.crf).nodes
    return np.select(decode(index.times, marginals[..., ACTIVE], activities, settings), [ACTIVE, PAUSED], IDLE)
