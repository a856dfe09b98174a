"""Runs a TFLite graph with NumPy, because no TFLite runtime installs on Home Assistant OS or Container.

The graph is laid out as a plan for the shapes of its inputs. Tensors are kept in column order: a split of their
features is then a set of unbroken views, which NumPy goes through several times faster.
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

# A kernel takes a plan and the op's inputs, adds its calls to the plan, and gives the op's output or a list of them.
Kernel = Callable[..., Any]

_ZERO, _HALF = np.zeros((), np.float32), np.full((), 0.5, np.float32)
_MOST_REPEATED = 2**15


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
            self._lay_out(inputs)
            self._fill(inputs)
        self._plan.run()
        return {name: values.copy("F") for name, values in self._outputs.items()}

    def _fill(self, inputs: Mapping[str, Array]) -> bool:
        """Gives whether the plan fits these inputs."""
        for name, place in self._inputs.items():
            values = inputs[name]
            if values.shape != place.shape:
                return False
            place[...] = values
        return bool(self._inputs)

    def _lay_out(self, inputs: Mapping[str, Array]) -> None:
        graph, plan = self._graph, Plan()
        places = {name: _tensor(inputs[name].shape) for name in graph.inputs}
        tensors = {-1: None, **graph.constants, **{number: places[name] for name, number in graph.inputs.items()}}
        for op, kernel in zip(graph.ops, self._kernels, strict=True):
            made = kernel(plan, *(tensors[number] for number in op.inputs))
            tensors.update(zip(op.outputs, made if isinstance(made, list) else [made], strict=True))
        self._outputs = {name: np.asarray(tensors[number]) for name, number in graph.outputs.items()}
        self._plan, self._inputs = plan, places


def _kernel(op: Op, graph: Graph) -> Kernel:
    kernel: Kernel
    if op.name in _PLAIN:
        kernel = _PLAIN[op.name]
    elif op.name in _REDUCTIONS:
        kernel = partial(_reduce, _REDUCTIONS[op.name], op.options.KeepDims())
    elif op.name == "CONCATENATION":
        kernel = partial(_concatenate, op.options.Axis())
    elif op.name == "SPLIT":
        kernel = partial(_split, len(op.outputs))
    else:
        raise ModelError(f"a graph uses the op {op.name}, which this release cannot run")
    for position in _SETTINGS.get(op.name, ()):
        if op.inputs[position] not in graph.constants:
            raise ModelError(f"a graph computes what the op {op.name} needs as a constant")
    if not hasattr(op.options, "FusedActivationFunction") or not (fused := op.options.FusedActivationFunction()):
        return kernel
    activation = _FUSED[fused]
    return lambda plan, *inputs: activation(plan, kernel(plan, *inputs))


def _tensor(shape: Sequence[int]) -> Array:
    return np.empty(shape, np.float32, "F")


def _each(function: np.ufunc, plan: Plan, *operands: Array) -> Array:
    """Broadcasting costs more than a small op itself, so a row of weights is repeated beforehand."""
    out = _tensor(np.broadcast(*operands).shape)
    plan.call(function, *(_repeated(one, out) if one.ndim == 1 else one for one in operands), out=out)
    return out


def _repeated(row: Array, like: Array) -> Array:
    """Only constants, which are read-only, have their values yet."""
    if row.flags.writeable or like.size > _MOST_REPEATED:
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
        plan.call(np.add, out, _repeated(bias, out), out)
    return out


def _logistic(plan: Plan, values: Array) -> Array:
    """By way of tanh, which unlike exp cannot overflow."""
    out = _each(np.multiply, plan, values, _HALF)
    plan.call(np.tanh, out, out)
    plan.call(np.multiply, out, _HALF, out)
    plan.call(np.add, out, _HALF, out)
    return out


def _relu(plan: Plan, values: Array) -> Array:
    return _each(np.maximum, plan, values, _ZERO)


def _reduce(function: Callable[..., Array], keep: bool, plan: Plan, values: Array, axes: Array) -> Array:
    along = tuple(axis % values.ndim for axis in axes.ravel().tolist())
    out = _tensor([1 if axis in along else size for axis, size in enumerate(values.shape)])
    plan.call(function, values, along, None, out, True)
    return out if keep else out.squeeze(along)


def _concatenate(axis: int, plan: Plan, *parts: Array) -> Array:
    shape, sizes = list(parts[0].shape), [part.shape[axis] for part in parts]
    shape[axis] = sum(sizes)
    out = _tensor(shape)
    for part, place in zip(parts, _parts(out, sizes, axis), strict=True):
        if part.shape != place.shape:
            raise ValueError("tensors of different shapes are joined")
        plan.copy(part, place)
    return out


def _split(count: int, _plan: Plan, axis: Array, values: Array) -> list[Array]:
    return _parts(values, [values.shape[axis.item()] // count] * count, axis.item())


def _parts(values: Array, sizes: Sequence[int], axis: int) -> list[Array]:
    before = (slice(None),) * (axis % values.ndim)
    return [values[(*before, slice(start, end))] for start, end in pairwise(accumulate(sizes, initial=0))]


_PLAIN: dict[str, Kernel] = {
    "ADD": partial(_each, np.add),
    "SUB": partial(_each, np.subtract),
    "MUL": partial(_each, np.multiply),
    "MAXIMUM": partial(_each, np.maximum),
    "MINIMUM": partial(_each, np.minimum),
    "SQUARE": partial(_each, np.square),
    "RSQRT": lambda plan, values: _each(np.reciprocal, plan, _each(np.sqrt, plan, values)),
    "TANH": partial(_each, np.tanh),
    "LOGISTIC": _logistic,
    "RELU": _relu,
    "FULLY_CONNECTED": _fully_connected,
    "SPLIT_V": lambda _plan, values, sizes, axis: _parts(values, sizes.tolist(), axis.item()),
    "DEQUANTIZE": lambda _plan, weights: weights,  # the graph's reader has done that
}
_REDUCTIONS: dict[str, Kernel] = {"SUM": np.add.reduce, "REDUCE_MAX": np.maximum.reduce, "MEAN": np.mean}
_FUSED: dict[int, Kernel] = {ActivationFunctionType.RELU: _relu, ActivationFunctionType.TANH: _PLAIN["TANH"]}
# The places of the inputs that are read as the plan is laid out.
_SETTINGS = {"SPLIT": [0], "SPLIT_V": [1, 2], "DEQUANTIZE": [0], **{name: [1] for name in _REDUCTIONS}}
