"""The BiLSTM-SCCRF of the 2020 paper. It is the live decoder's pause model, and it decides the settled view."""

import numpy as np

from ..core.arrays import Floats
from ..features.step_log import StepIndex
from ..model.model_file import Model
from ..networks import crf
from ..networks.bilstm import run_bilstm
from ..networks.crf_features import RULED_OUT, factor_graph
from ..tflite.runtime import Runtime, best_runtime
from .context_buffer import ContextBuffer


class BiLstmCrf:
    """An instance must be used by one thread at a time."""

    def __init__(self, model: Model, runtime: Runtime | None = None) -> None:
        self._weights, self._network = model.crf, model.settled.load(runtime or best_runtime())
        self.use_adapters(model)

    def use_adapters(self, model: Model) -> None:
        """See `Recognizer.use_adapters`."""
        self.manifest, self._adapters = model.manifest, model.load_adapters() if model.adapters else None

    def marginals(self, index: StepIndex, logits: Floats, known: Floats, horizon: float) -> Floats:
        """[steps, activities, state] for all steps of `index`. `logits` and `known` are as a ContextBuffer has them."""
        manifest, steps = self.manifest, np.arange(len(index.times))
        bilstm = run_bilstm(self._network, index, steps, horizon)
        hindsight = manifest.by_activity(bilstm.logits)
        if self._adapters:
            logits, hindsight = self._adapters.run_on_both(index, horizon, logits, hindsight)
        bilstm = bilstm._replace(logits=hindsight)
        graph = factor_graph(index.contexts, logits, bilstm, manifest.activities, manifest.decoder.crf)
        graph.known[..., crf.ACTIVE] -= RULED_OUT * known
        return crf.infer(graph, self._weights).nodes

    def not_idle(self, buffer: ContextBuffer) -> list[float]:
        """Each activity's P(active or paused) at the buffer's last step."""
        end = len(buffer.log)
        first = max(end - self.manifest.decoder.review_steps, 0)
        index = buffer.log.part(first, end).indexed()
        marginals = self.marginals(index, buffer.logits(first, end), buffer.known(first, end), index.times[-1])
        return [1 - idle for idle in marginals[-1, :, crf.IDLE].tolist()]
