"""Parses a `.tflite` file into plain objects."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np
import tflite
from flatbuffers.number_types import Int32Flags
from numpy.typing import NDArray

from ..core import limits
from ..core.errors import ModelError

Array = NDArray[Any]
Shape = tuple[int, ...]

OPEN = -1  # a size that the caller chooses

_DTYPES = {tflite.TensorType.FLOAT32: "<f4", tflite.TensorType.INT32: "<i4", tflite.TensorType.INT8: "i1"}
_OP_NAMES = {code: name for name, code in vars(tflite.BuiltinOperator).items() if name.isupper()}
_OPTION_NAMES = {code: name for name, code in vars(tflite.BuiltinOptions).items() if name.endswith("Options")}
_MOST_ITEMS = 2048
_MOST_OPERANDS = 64
_MOST_DIMENSIONS = 8
_NEW_CODE_FIELD = 10


@dataclass(frozen=True)
class Op:
    """`inputs` and `outputs` are tensor numbers; -1 is an input left out."""

    name: str
    inputs: list[int]
    outputs: list[int]
    options: Any


@dataclass(frozen=True)
class Graph:
    """Ops in running order. Quantised constants are already floats. `shapes` are the tensors', as declared."""

    size: int
    constants: dict[int, Array]
    ops: list[Op]
    inputs: dict[str, int]
    outputs: dict[str, int]
    shapes: list[Shape]


def read_graph(content: bytes) -> Graph:
    if not tflite.Model.ModelBufferHasIdentifier(content, 0):
        raise ModelError("a graph is not a TFLite file")
    model = tflite.Model.GetRootAs(content)
    graph, signature = model.Subgraphs(0), model.SignatureDefs(0)
    tensors = _items(graph, "Tensors")
    _check_unread_parts(model, tensors)
    # Tensors may share a buffer, and each gets a copy.
    stored = [_bytes_of(model.Buffers(tensor.Buffer()), content) for tensor in tensors]
    limits.check_count("bytes of weights in a graph", sum(map(len, stored)), len(content) + limits.MIB)
    return Graph(
        size=len(tensors),
        constants={number: _constant(tensors[number], data) for number, data in enumerate(stored) if len(data)},
        ops=[_op(model, operator) for operator in _items(graph, "Operators")],
        inputs={port.Name().decode(): port.TensorIndex() for port in _items(signature, "Inputs")},
        outputs={port.Name().decode(): port.TensorIndex() for port in _items(signature, "Outputs")},
        shapes=[_shape(tensor) for tensor in tensors],
    )


def fits(shape: Sequence[int], declared: Sequence[int]) -> bool:
    return len(shape) == len(declared) and all(its in (OPEN, one) for one, its in zip(shape, declared, strict=True))


def _check_unread_parts(model: Any, tensors: list[Any]) -> None:
    """Check the parts of the file that the NumPy executor ignores, because LiteRT can crash on them."""
    if model.SubgraphsLength() != 1 or model.SignatureDefsLength() != 1 or model.SignatureDefs(0).SubgraphIndex():
        raise ValueError("a TFLite file holds more than one graph")
    if any(tensor.IsVariable() or tensor.Sparsity() for tensor in tensors):
        raise ValueError("a graph has a variable or sparse tensor")
    graph = model.Subgraphs(0)
    named = _numbers(graph, "Inputs") + _numbers(graph, "Outputs")
    named += [number for op in _items(graph, "Operators") for number in _numbers(op, "Outputs")]
    if not all(0 <= number < len(tensors) for number in named):
        raise ValueError("a graph names a tensor that it does not have")


def _items(table: Any, field: str) -> list[Any]:
    length = getattr(table, f"{field}Length")()
    limits.check_count(f"{field.lower()} of a graph", length, _MOST_ITEMS)
    return [getattr(table, field)(number) for number in range(length)]


def _numbers(table: Any, field: str, most: int = _MOST_OPERANDS) -> list[int]:
    length = getattr(table, f"{field}Length")()
    limits.check_count("numbers in a list in a graph", length, most)
    return getattr(table, f"{field}AsNumpy")().tolist() if length else []


def _shape(tensor: Any) -> Shape:
    shape, signature = (_numbers(tensor, field, _MOST_DIMENSIONS) for field in ("Shape", "ShapeSignature"))
    limits.check_count("values in a graph's tensor", abs(prod(shape)), limits.MODEL_UNPACKED_BYTES)
    if min(shape, default=0) < 0 or min(signature, default=0) < OPEN:
        raise ValueError("a tensor has a negative size")
    if signature and not fits(shape, signature):
        raise ValueError("a tensor has two shapes")
    return tuple(signature or shape)


def _bytes_of(buffer: Any, content: bytes) -> Array:
    """A buffer's bytes. A large graph stores them after the flatbuffer, at an offset."""
    data: Array = (
        buffer.DataAsNumpy()
        if buffer.DataLength()
        else np.frombuffer(content, np.uint8, buffer.Size(), buffer.Offset())
    )
    return data


def _constant(tensor: Any, data: Array) -> Array:
    values: Array = data.view(_DTYPES[tensor.Type()]).reshape(_shape(tensor))
    quantisation = tensor.Quantization()
    if not (quantisation and quantisation.ScaleLength()):
        return values.copy()
    axes = [1] * values.ndim
    axes[quantisation.QuantizedDimension()] = -1
    if {quantisation.ScaleLength(), quantisation.ZeroPointLength()} - {1, values.shape[axes.index(-1)]}:
        raise ValueError("a tensor's scales do not match its shape")
    zero, scale = quantisation.ZeroPointAsNumpy().reshape(axes), quantisation.ScaleAsNumpy().reshape(axes)
    floats: Array = (values - zero.astype(np.float32)).astype(np.float32, copy=False) * scale
    return floats


def _op(model: Any, operator: Any) -> Op:
    codes = model.OperatorCodes(operator.OpcodeIndex())
    # Writers fill the old code field, the new one or both, and `codes.BuiltinCode()` hides the new one.
    code = max(codes.DeprecatedBuiltinCode(), codes._tab.GetSlot(_NEW_CODE_FIELD, 0, Int32Flags))
    options = None
    if table := operator.BuiltinOptions():
        options = getattr(tflite, _OPTION_NAMES[operator.BuiltinOptionsType()])()
        options.Init(table.Bytes, table.Pos)
    op = Op(_OP_NAMES.get(code, str(code)), _numbers(operator, "Inputs"), _numbers(operator, "Outputs"), options)
    if op.name in ("SPLIT", "SPLIT_V") and op.options.NumSplits() != len(op.outputs):  # LiteRT would crash
        raise ValueError("a graph miscounts the parts of a split")
    return op
