"""Runs a `.tflite` graph with LiteRT where that is installed, and otherwise with the NumPy executor."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ..core.arrays import Array, Floats
from ..core.silence_stderr import silence_stderr
from .executor import Executor


class Runner(Protocol):
    def __call__(self, **inputs: Array) -> Mapping[str, Array]: ...


Runtime = Callable[[bytes], Runner]


class Network(NamedTuple):
    """A network that is ready to run."""

    runners: Mapping[str, Runner]
    embedding: Floats
    units: int


@dataclass(frozen=True)
class StoredNetwork:
    """TFLite graphs by name, and the input embedding, which takes each channel's features to the graphs' input.

    The embedding is int8 [channels, features, width]. `scales` is [channels, features, parts], with one scale for each
    equal part of the width.
    """

    graphs: Mapping[str, bytes]
    embedding: Array
    scales: Floats
    units: int

    @property
    def table(self) -> Floats:
        table: Floats = self.embedding.reshape(*self.scales.shape, -1) * self.scales[..., None]
        return table.reshape(self.embedding.shape)

    def load(self, runtime: Runtime) -> Network:
        runners = {name: runtime(graph) for name, graph in self.graphs.items()}
        return Network(runners, self.table, self.units)


class LiteRT:
    """One graph in LiteRT. Its own signature runner reallocates on every call, which costs more than a step."""

    _announced = False

    def __init__(self, content: bytes) -> None:
        from ai_edge_litert.interpreter import Interpreter  # noqa: PLC0415

        self._interpreter = Interpreter(model_content=content, num_threads=1)
        if not LiteRT._announced:  # the delegate, which triples the speed, prints a line on its first use
            with silence_stderr():
                self._interpreter.allocate_tensors()
            LiteRT._announced = True
        signature = self._interpreter.get_signature_runner()
        self._inputs = {name: port["index"] for name, port in signature.get_input_details().items()}
        self._outputs = {name: port["index"] for name, port in signature.get_output_details().items()}
        self._shapes: list[tuple[int, ...]] = []

    def __call__(self, **inputs: Array) -> Mapping[str, Array]:
        interpreter = self._interpreter
        shapes = [inputs[name].shape for name in self._inputs]
        if shapes != self._shapes:
            for number, shape in zip(self._inputs.values(), shapes, strict=True):
                interpreter.resize_tensor_input(number, shape)
            interpreter.allocate_tensors()
            self._shapes = shapes
        for name, number in self._inputs.items():
            interpreter.set_tensor(number, inputs[name])
        interpreter.invoke()
        return {name: interpreter.get_tensor(number) for name, number in self._outputs.items()}


def best_runtime() -> Runtime:
    try:
        import ai_edge_litert.interpreter  # noqa: F401, PLC0415
    except ImportError:
        return Executor
    return LiteRT
