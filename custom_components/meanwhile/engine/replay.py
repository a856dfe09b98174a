"""Replays a history through both views, for the panel, the set-up preview and the command."""

from collections.abc import Callable, Iterable
from datetime import tzinfo

from .core.blas import single_threaded_blas
from .core.times import DAY, LONG_AGO
from .decoding.bilstm_crf import BiLstmCrf
from .decoding.decoder import Prediction
from .decoding.episodes import EpisodeEvent
from .decoding.smoother import Smoother, next_block
from .decoding.timeline import Timelines, spans_of
from .inputs.input import Reading
from .model.model_file import Model
from .recognizer import Recognizer
from .tflite.runtime import Runtime

# How much history a recognizer needs before the time of interest. The slowest feature looks back a day.
WARM_UP_S = DAY


class Replayer:
    """Takes the readings whole or in chunks. With `settling` false, the settled view stays empty."""

    def __init__(self, model: Model, zone: tzinfo, runtime: Runtime | None = None, *, settling: bool = True) -> None:
        self.recognizer = Recognizer(model, zone, runtime)
        self._smoother = Smoother(BiLstmCrf(model, runtime)) if settling else None
        self._live: list[EpisodeEvent] = []
        self._settled: list[EpisodeEvent] = []
        self._until = self._next_block = LONG_AGO

    def feed(
        self, readings: Iterable[Reading], until: float, on_prediction: Callable[[Prediction], None] = lambda _: None
    ) -> None:
        """Take readings in order of time, none after `until`."""
        recognizer = self.recognizer
        with single_threaded_blas():
            for prediction in recognizer.predict(readings, until):
                on_prediction(prediction)
                recognizer.decode(prediction)
                if prediction.time >= self._next_block:
                    self._settle(prediction.time)
        self._live += recognizer.events_before(until)
        self._until = until

    def timelines(self) -> Timelines:
        """Both views, up to the last `until`."""
        rest = self._smoother.preview(self.recognizer.buffer, self._until) if self._smoother else []
        return Timelines(spans_of(self._live, self._until), spans_of(self._settled + rest, self._until))

    def _settle(self, now: float) -> None:
        buffer = self.recognizer.buffer
        if self._smoother:
            self._settled += self._smoother.settle(buffer, now)
        buffer.trim(self._smoother.time if self._smoother else now)
        self._next_block = next_block(now)
