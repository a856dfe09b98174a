"""Infers a graph's shapes and checks them against the limits, because a few bytes of graph can ask for terabytes."""

from collections.abc import Mapping
from math import prod

import numpy as np

from ..core import limits
from .graph import OPEN, Graph, Op, Shape, fits

_ELEMENTWISE = {
    *("ADD", "SUB", "MUL", "DIV", "MAXIMUM", "MINIMUM", "SQUARED_DIFFERENCE", "POW", "NEG", "ABS", "SQUARE", "SQRT"),
    *("RSQRT", "EXP", "LOG", "TANH", "LOGISTIC", "RELU", "RELU6", "LEAKY_RELU", "ELU", "GELU", "HARD_SWISH"),
    *("SOFTMAX", "LOG_SOFTMAX", "L2_NORMALIZATION", "GREATER", "LESS", "SELECT_V2", "CAST"),
}
_REDUCTIONS = {"SUM", "MEAN", "REDUCE_MAX", "REDUCE_MIN"}


def check_sizes(graph: Graph) -> None:
    """Raise if a step is too large. An open dimension counts as the largest number of areas."""
    shapes = {number: values.shape for number, values in graph.constants.items()}
    shapes |= {number: _declared(graph, number) for number in graph.inputs.values()}
    values, operations = sum(prod(shapes[number]) for number in graph.inputs.values()), 0
    unpacked = set[int]()
    for op in graph.ops:
        given = [shapes[number] for number in op.inputs if number >= 0]
        if any(number in shapes for number in op.outputs):
            raise ValueError("a graph writes a tensor twice")
        shapes.update(zip(op.outputs, _output_shapes(op, given, graph), strict=True))
        if op.name == "DEQUANTIZE" and op.inputs[0] in graph.constants and op.inputs[0] not in unpacked:
            unpacked.add(op.inputs[0])  # weights, which the size of the file bounds
            continue
        produced = sum(prod(shapes[number]) for number in op.outputs)
        values += produced
        operations += produced * given[1][-1] if op.name == "FULLY_CONNECTED" else sum(map(prod, given))
    limits.check_count("values in a step of a graph", values, limits.STEP_VALUES)
    limits.check_count("operations in a step of a graph", operations, limits.STEP_OPERATIONS)
    if not all(fits(shape, graph.shapes[number]) for number, shape in shapes.items()):  # LiteRT would believe it
        raise ValueError("a tensor does not have the shape that it declares")


def check_inputs(graph: Graph, shapes: Mapping[str, Shape]) -> None:
    """Raise unless the inputs have the declared shapes, for which alone `check_sizes` holds."""
    for name, number in graph.inputs.items():
        if not fits(shapes[name], wanted := graph.shapes[number]):
            raise ValueError("its networks do not match its manifest")
        if OPEN in wanted[1:]:
            raise ValueError("a graph leaves the width of an input open")


def _output_shapes(op: Op, given: list[Shape], graph: Graph) -> list[Shape]:
    """Infer the shapes from the op's inputs, because those that a file declares may be false."""
    if op.name in _ELEMENTWISE or op.name == "DEQUANTIZE":
        return [np.broadcast_shapes(*given)]
    if op.name == "FULLY_CONNECTED":
        units, _ = given[1]
        return [np.broadcast_shapes((*given[0][:-1], units), *given[2:])]
    if op.name == "CONCATENATION":
        axis = op.options.Axis()
        return [_with_size(given[0], axis, sum(shape[axis] for shape in given))]
    if op.name == "SPLIT":
        axis = graph.constants[op.inputs[0]].item()
        return _parts(given[1], axis, [given[1][axis] // len(op.outputs)] * len(op.outputs))
    if op.name == "SPLIT_V":
        return _parts(given[0], graph.constants[op.inputs[2]].item(), graph.constants[op.inputs[1]].tolist())
    if op.name in _REDUCTIONS:
        axes = {axis % len(given[0]) for axis in np.unique(graph.constants[op.inputs[1]]).tolist()}
        kept = op.options.KeepDims()
        return [tuple(1 if axis in axes else size for axis, size in enumerate(given[0]) if kept or axis not in axes)]
    return [_declared(graph, number) for number in op.outputs]  # an op that the executor will refuse, or rearranges


def _parts(shape: Shape, axis: int, sizes: list[int]) -> list[Shape]:
    if min(sizes) < 1 or sum(sizes) != shape[axis]:
        raise ValueError("a graph splits a tensor into parts that do not make it up")
    return [_with_size(shape, axis, size) for size in sizes]


def _with_size(shape: Shape, axis: int, size: int) -> Shape:
    sizes = list(shape)
    sizes[axis] = size
    return tuple(sizes)


def _declared(graph: Graph, number: int) -> Shape:
    return tuple(limits.AREAS if size == OPEN else size for size in graph.shapes[number])
