"""Runs a TFLite graph with NumPy, because no TFLite runtime installs on Home Assistant OS or Container.

The graph is compiled to a Plan for the shapes of its inputs. Tensors are in Fortran order, so that splitting their
features gives contiguous views, which NumPy processes several times faster.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from tflite import ActivationFunctionType

from ..core.arrays import Array
from ..core.errors import ModelError
from .graph import Graph, Op, read_graph
from .plan import Plan

# A kernel takes a plan and the op's inputs, adds its calls to the plan, and returns its output or outputs.
Kernel = Callable[..., Any]

_ZERO, _HALF = np.zeros((), np.float32), np.full((), 0.5, np.float32)
_MOST_TILED = 2**15


class Executor:
    """Call it with the graph's inputs by name, to get its outputs by name."""

    def __init__(self, content: bytes) -> None:
        self._graph = graph = read_graph(content)
        for constant in graph.constants.values():
            constant.flags.writeable = False
        self._kernels = [_kernel(op, graph) for op in graph.ops]
        self._plan = Plan()
        self._inputs: dict[str, Array] = {}
        self._outputs: dict[str, Array] = {}

    def __call__(self, **inputs: Array) -> Mapping[str, Array]:
        if not self._fill(inputs):
            self._compile(inputs)
            self._fill(inputs)
        self._plan.run()
        return {name: values.copy("F") for name, values in self._outputs.items()}

    def _fill(self, inputs: Mapping[str, Array]) -> bool:
        """Copy the inputs into their buffers. Return False if the plan was compiled for other shapes, or not at all."""
        for name, buffer in self._inputs.items():
            values = inputs[name]
            if values.shape != buffer.shape:
                return False
            buffer[...] = values
        return bool(self._inputs)

    def _compile(self, inputs: Mapping[str, Array]) -> None:
        graph, plan = self._graph, Plan()
        buffers = {name: _tensor(inputs[name].shape) for name in graph.inputs}
        tensors = {-1: None, **graph.constants, **{number: buffers[name] for name, number in graph.inputs.items()}}
        for op, kernel in zip(graph.ops, self._kernels, strict=True):
            results = kernel(plan, *(tensors[number] for number in op.inputs))
            tensors.update(zip(op.outputs, results if isinstance(results, list) else [results], strict=True))
        self._outputs = {name: np.asarray(tensors[number]) for name, number in graph.outputs.items()}
        self._plan, self._inputs = plan, buffers


def _kernel(op: Op, graph: Graph) -> Kernel:
    kernel: Kernel
    if op.name in _KERNELS:
        kernel = _KERNELS[op.name]
    elif op.name in _REDUCTIONS:
        kernel = partial(_reduce, _REDUCTIONS[op.name], op.options.KeepDims())
    elif op.name == "CONCATENATION":
        kernel = partial(_concatenate, op.options.Axis())
    elif op.name == "SPLIT":
        kernel = partial(_split, len(op.outputs))
    else:
        raise ModelError(f"a graph uses the op {op.name}, which this release cannot run")
    for position in _CONSTANT_INPUTS.get(op.name, ()):
        if op.inputs[position] not in graph.constants:
            raise ModelError(f"a graph computes what the op {op.name} needs as a constant")
    if not hasattr(op.options, "FusedActivationFunction") or not (fused := op.options.FusedActivationFunction()):
        return kernel
    activation = _FUSED[fused]
    return lambda plan, *inputs: activation(plan, kernel(plan, *inputs))


def _tensor(shape: Sequence[int]) -> Array:
    return np.empty(shape, np.float32, "F")


def _elementwise(function: np.ufunc, plan: Plan, *operands: Array) -> Array:
    """Broadcasting costs more than a small op itself, so a row of weights is tiled in advance."""
    out = _tensor(np.broadcast(*operands).shape)
    plan.call(function, *(_tiled(one, out) if one.ndim == 1 else one for one in operands), out=out)
    return out


def _tiled(row: Array, like: Array) -> Array:
    """Tile a constant row to the shape of `like`. A writable row is no constant, and has no values yet."""
    if row.flags.writeable or like.size > _MOST_TILED:
        return row
    rows = np.empty_like(like)
    rows[...] = row
    return rows


def _fully_connected(plan: Plan, values: Array, weights: Array, bias: Array | None = None) -> Array:
    """Weights are [out, in]."""
    rows, _ = values.shape
    out = _tensor((rows, len(weights)))
    plan.call(weights.dot, values.T, out.T)
    if bias is not None:
        plan.call(np.add, out, _tiled(bias, out), out)
    return out


def _logistic(plan: Plan, values: Array) -> Array:
    """Written with tanh, which unlike exp cannot overflow."""
    out = _elementwise(np.multiply, plan, values, _HALF)
    plan.call(np.tanh, out, out)
    plan.call(np.multiply, out, _HALF, out)
    plan.call(np.add, out, _HALF, out)
    return out


def _relu(plan: Plan, values: Array) -> Array:
    return _elementwise(np.maximum, plan, values, _ZERO)


def _reduce(function: Callable[..., Array], keep: bool, plan: Plan, values: Array, axes: Array) -> Array:
    along = tuple(axis % values.ndim for axis in axes.ravel().tolist())
    out = _tensor([1 if axis in along else size for axis, size in enumerate(values.shape)])
    plan.call(function, values, along, None, out, True)
    return out if keep else out.squeeze(along)


def _concatenate(axis: int, plan: Plan, *parts: Array) -> Array:
    shape, sizes = list(parts[0].shape), [part.shape[axis] for part in parts]
    shape[axis] = sum(sizes)
    out = _tensor(shape)
    for part, buffer in zip(parts, _parts(out, sizes, axis), strict=True):
        if part.shape != buffer.shape:
            raise ValueError("tensors of different shapes are joined")
        plan.copy(part, buffer)
    return out


def _split(count: int, _plan: Plan, axis: Array, values: Array) -> list[Array]:
    return _parts(values, [values.shape[axis.item()] // count] * count, axis.item())


def _parts(values: Array, sizes: Sequence[int], axis: int) -> list[Array]:
    before = (slice(None),) * (axis % values.ndim)
    return [values[(*before, slice(start, end))] for start, end in pairwise(accumulate(sizes, initial=0))]


_KERNELS: dict[str, Kernel] = {
    "ADD": partial(_elementwise, np.add),
    "SUB": partial(_elementwise, np.subtract),
    "MUL": partial(_elementwise, np.multiply),
    "MAXIMUM": partial(_elementwise, np.maximum),
    "MINIMUM": partial(_elementwise, np.minimum),
    "SQUARE": partial(_elementwise, np.square),
    "RSQRT": lambda plan, values: _elementwise(np.reciprocal, plan, _elementwise(np.sqrt, plan, values)),
    "TANH": partial(_elementwise, np.tanh),
    "LOGISTIC": _logistic,
    "RELU": _relu,
    "FULLY_CONNECTED": _fully_connected,
    "SPLIT_V": lambda _plan, values, sizes, axis: _parts(values, sizes.tolist(), axis.item()),
    "DEQUANTIZE": lambda _plan, weights: weights,  # the graph's reader has done that
}
_REDUCTIONS: dict[str, Kernel] = {"SUM": np.add.reduce, "REDUCE_MAX": np.maximum.reduce, "MEAN": np.mean}
_FUSED: dict[int, Kernel] = {ActivationFunctionType.RELU: _relu, ActivationFunctionType.TANH: _KERNELS["TANH"]}
# By op, the positions of the inputs that are read at compile time.
_CONSTANT_INPUTS = {"SPLIT": [0], "SPLIT_V": [1, 2], "DEQUANTIZE": [0], **{name: [1] for name in _REDUCTIONS}}
