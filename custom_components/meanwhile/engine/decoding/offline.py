"""Decodes logits that were computed beforehand, as training and conversion need."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from ..core.activities import Activity
from ..core.arrays import Floats, sigmoid
from ..core.periods import Periods
from ..features.step_context import INTERVAL
from ..features.step_log import StepLog
from ..model.decoder_settings import DecoderSettings
from .bilstm_crf import BiLstmCrf
from .context_buffer import ContextBuffer
from .decoder import Decoder, Prediction
from .episodes import Episodes
from .smoother import Smoother
from .timeline import Timelines, spans_of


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


def decode_log(model: BiLstmCrf, log: StepLog, logits: Floats) -> Timelines:
    """Both views of logged steps, given the sync-LSTM's logits [steps, 2, activities]."""
    manifest, until = model.manifest, float(log.times[-1]) + 1
    buffer, episodes, decoded = ContextBuffer.of(manifest, log, logits), Episodes(), 0
    decoder = Decoder(manifest.activities, manifest.decoder, lambda: model.not_idle(buffer, decoded))
    for prediction in _predictions(log, logits):
        decoded += 1
        episodes.apply(decoder.step(prediction))
    return Timelines(spans_of(episodes.take_events(), until), spans_of(Smoother(model).preview(buffer, until), until))


def _predictions(log: StepLog, logits: Floats) -> Iterator[Prediction]:
    intervals = log.indexed().contexts[:, INTERVAL].tolist()
    for time, interval, (active, under_way) in zip(
        log.times.tolist(), intervals, sigmoid(logits).tolist(), strict=True
    ):
        yield Prediction(time, interval, active, under_way)
