"""Replays a history through the engine, to get the timelines that Home Assistant would have shown."""

from collections.abc import Callable, Iterator
from datetime import tzinfo

from meanwhile.engine.decoding.timeline import Timelines
from meanwhile.engine.inputs.input import Reading
from meanwhile.engine.model.model_file import Model
from meanwhile.engine.replay import Replayer
from meanwhile.engine.tflite.runtime import Runtime

from ..io.history import History

_READINGS_PER_REPORT = 2048


def recognize(
    model: Model,
    history: History,
    zone: tzinfo,
    until: float,
    *,
    settling: bool = True,
    runtime: Runtime | None = None,
    progress: Callable[[float], None] = lambda _share: None,
    unreadable: Callable[[str, str], None] = lambda _entity_id, _state: None,
) -> Timelines:
    """The live and the settled timeline up to `until`. `progress` is called with the share that is done.

    `unreadable` is called for each input that had an unreadable state, with the first such state.
    """
    inputs = model.manifest.all_inputs
    replayer = Replayer(model, zone, runtime, settling=settling)
    recognizer = replayer.recognizer

    def readings() -> Iterator[Reading]:
        for count, reading in enumerate(history.readings(model.manifest.keys, until)):
            if not count % _READINGS_PER_REPORT:
                progress(count / len(history.times))
            yield reading

    replayer.feed(readings(), until)
    for number, state in recognizer.unreadable.items():
        unreadable(inputs[number].key, state)
    return replayer.timelines()
