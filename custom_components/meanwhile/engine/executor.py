"""Runs a TFLite graph with NumPy, because no TFLite runtime installs on Home Assistant OS or Container."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from tflite import ActivationFunctionType

from .errors import ModelError
from .graph import Array, Graph, Op, read_graph

# A kernel takes the op's inputs, and gives its output or a list of them.
Kernel = Callable[..., Any]

_ZERO, _HALF = np.zeros((), np.float32), np.full((), 0.5, np.float32)


class Executor:
    """Call it with the graph's inputs by name, to get its outputs by name."""

    def __init__(self, content: bytes) -> None:
        graph = read_graph(content)
        self._inputs, self._outputs = graph.inputs, graph.outputs
        self._values: list[Any] = [graph.constants.get(number) for number in range(graph.size)] + [None]
        self._program: list[tuple[Kernel, list[int], int | list[int]]] = []
        for op in graph.ops:
            self._add(op, graph)

    def __call__(self, **inputs: Array) -> Mapping[str, Array]:
        values = self._values
        for name, number in self._inputs.items():
            values[number] = inputs[name]
        fetch = values.__getitem__
        for kernel, sources, target in self._program:
            if isinstance(target, int):
                values[target] = kernel(*map(fetch, sources))
            else:
                for number, part in zip(target, kernel(*map(fetch, sources)), strict=True):
                    values[number] = part
        return {name: values[number] for name, number in self._outputs.items()}

    def _add(self, op: Op, graph: Graph) -> None:
        if op.name == "DEQUANTIZE":
            # Weights are [out, in]. Kept in column order, their transposes multiply fastest.
            self._values[op.outputs[0]] = np.asfortranarray(graph.constants[op.inputs[0]])
        else:
            self._program.append((_kernel(op, graph), op.inputs, op.outputs if op.outputs[1:] else op.outputs[0]))


def _kernel(op: Op, graph: Graph) -> Kernel:
    kernel: Kernel
    if op.name in _PLAIN:
        kernel = _PLAIN[op.name]
    elif op.name in _REDUCTIONS:
        axes = tuple(graph.constants[op.inputs[1]].ravel().tolist())
        kernel = partial(_reduce, _REDUCTIONS[op.name], axes, op.options.KeepDims())
    elif op.name == "CONCATENATION":
        kernel = partial(_concatenate, op.options.Axis())
    elif op.name == "SPLIT":
        kernel = partial(_split, int(graph.constants[op.inputs[0]].item()), len(op.outputs))
    elif op.name == "SPLIT_V":
        kernel = partial(_split_at, int(graph.constants[op.inputs[2]].item()), graph.constants[op.inputs[1]].tolist())
    else:
        raise ModelError(f"a graph uses the op {op.name}, which this release cannot run")
    if not hasattr(op.options, "FusedActivationFunction") or not (fused := op.options.FusedActivationFunction()):
        return kernel
    activation = _FUSED[fused]
    return lambda *inputs: activation(kernel(*inputs))


def _fully_connected(values: Array, weights: Array, bias: Array | None = None) -> Array:
    product: Array = np.dot(values, weights.T)
    if bias is not None:
        product += bias
    return product


def _logistic(values: Array) -> Array:
    result: Array = np.tanh(values * _HALF) * _HALF + _HALF  # unlike 1 / (1 + exp), it cannot overflow
    return result


def _relu(values: Array) -> Array:
    result: Array = np.maximum(values, _ZERO)
    return result


def _reduce(function: Kernel, axes: tuple[int, ...], keep: bool, values: Array, _axes: Array) -> Any:
    return function(values, axes, keepdims=keep)


def _concatenate(axis: int, *parts: Array) -> Array:
    return np.concatenate(parts, axis)


def _split(axis: int, count: int, _axis: Array, values: Array) -> list[Array]:
    return _split_at(axis, [values.shape[axis] // count] * count, values)


def _split_at(axis: int, sizes: list[int], values: Array, *_constants: Array) -> list[Array]:
    before = (slice(None),) * (axis % values.ndim)
    return [values[(*before, slice(start, end))] for start, end in pairwise(accumulate(sizes, initial=0))]


_PLAIN: dict[str, Kernel] = {
    "ADD": np.add,
    "SUB": np.subtract,
    "MUL": np.multiply,
    "MAXIMUM": np.maximum,
    "MINIMUM": np.minimum,
    "SQUARE": np.square,
    "RSQRT": lambda values: 1 / np.sqrt(values),
    "TANH": np.tanh,
    "LOGISTIC": _logistic,
    "RELU": _relu,
    "FULLY_CONNECTED": _fully_connected,
}
_REDUCTIONS: dict[str, Kernel] = {"SUM": np.add.reduce, "REDUCE_MAX": np.maximum.reduce, "MEAN": np.mean}
_FUSED: dict[int, Kernel] = {ActivationFunctionType.RELU: _relu, ActivationFunctionType.TANH: np.tanh}
