"""Models that no trainer would write, made from the starter."""

import io
import json
import zipfile

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.model.starter import STARTER

with zipfile.ZipFile(STARTER) as _archive:
    MEMBERS = {name: _archive.read(name) for name in _archive.namelist()}
STEP = "live/step.tflite"


def packed(changes, method=zipfile.ZIP_STORED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method, compresslevel=1) as archive:
        for name, member in (MEMBERS | changes).items():
            archive.writestr(name, member)
    return content.getvalue()


def fields(**changes):
    return {"manifest.json": json.dumps(json.loads(MEMBERS["manifest.json"]) | changes)}


class Graph:
    """The starter's live graph, to add to."""

    def __init__(self):
        self.model = schema.ModelT.InitFromPackedBuf(bytearray(MEMBERS[STEP]), 0)
        self.body = self.model.subgraphs[0]
        self.areas = next(port.tensorIndex for port in self.model.signatureDefs[0].inputs if port.name == b"areas")

    def tensor(self, shape=(1,), **settings):
        self.body.tensors.append(_made(schema.TensorT, shape=list(shape), name=b"added", **settings))
        return len(self.body.tensors) - 1

    def constant(self, values, **settings):
        self.model.buffers.append(_made(schema.BufferT, data=values.ravel().view(np.uint8)))
        return self.tensor(values.shape, buffer=len(self.model.buffers) - 1, **settings)

    def op(self, name, *inputs):
        """Its output is declared to hold one value, whatever it does hold."""
        code = getattr(schema.BuiltinOperator, name)
        self.model.operatorCodes.append(_made(schema.OperatorCodeT, builtinCode=code, deprecatedBuiltinCode=code))
        op = _made(schema.OperatorT, opcodeIndex=len(self.model.operatorCodes) - 1, inputs=list(inputs))
        if name == "CONCATENATION":
            op.builtinOptionsType = schema.BuiltinOptions.ConcatenationOptions
            op.builtinOptions = _made(schema.ConcatenationOptionsT, axis=1)
        op.outputs = [self.tensor()]
        self.body.operators.append(op)
        return op.outputs[0]

    def member(self):
        builder = flatbuffers.Builder()
        builder.Finish(self.model.Pack(builder), b"TFL3")
        return {STEP: bytes(builder.Output())}


def _made(kind, **settings):
    made = kind()
    vars(made).update(settings)
    return made


def broadcasting():
    graph = Graph()
    graph.op("ADD", *(graph.constant(np.ones(shape, "f4")) for shape in ((100_000, 1), (1, 100_000))))
    return packed(graph.member())


def doubling():
    graph = Graph()
    last = graph.areas
    for _ in range(40):
        last = graph.op("CONCATENATION", last, last)
    return packed(graph.member())


def multiplying():
    graph = Graph()
    tall = graph.constant(np.ones((100_000, 1), "f4"))
    graph.op("FULLY_CONNECTED", tall, tall, -1)
    return packed(graph.member())


def sharing_weights():
    graph = Graph()
    first = graph.body.tensors[graph.constant(np.ones(2**20, "f4"))]
    for _ in range(700):
        graph.tensor(first.shape, buffer=first.buffer)
    return packed(graph.member())


def scaling_sideways():
    graph, many = Graph(), 100_000
    scales = {"scale": np.ones(many, "f4"), "zeroPoint": np.zeros(many, "i8"), "quantizedDimension": 1}
    quantisation = _made(schema.QuantizationParametersT, **scales)
    graph.constant(np.ones((many, 1), "i1"), type=schema.TensorType.INT8, quantization=quantisation)
    return packed(graph.member())


def declaring_a_huge_tensor():
    graph = Graph()
    graph.tensor((2**30, 2**30))
    return packed(graph.member())


def with_a_variable():
    graph = Graph()
    graph.body.tensors[-1].isVariable = True
    return packed(graph.member())


def signing_another_graph():
    graph = Graph()
    graph.model.signatureDefs[0].subgraphIndex = 1
    return packed(graph.member())


def giving_no_tensor():
    graph = Graph()
    graph.body.outputs = [-1, *graph.body.outputs[1:]]
    return packed(graph.member())


def miscounting_a_split():
    graph = Graph()
    next(op for op in graph.body.operators if hasattr(op.builtinOptions, "numSplits")).builtinOptions.numSplits = 1
    return packed(graph.member())


def misdeclaring_weights(signed):
    """Those of its first product, once they are floats."""
    graph = Graph()
    product = next(op for op in graph.body.operators if hasattr(op.builtinOptions, "weightsFormat"))
    weights = graph.body.tensors[product.inputs[1]]
    weights.shape, weights.shapeSignature = [3, 7], weights.shape if signed else None
    return packed(graph.member())


def repeating_a_block():
    """For a thousand inputs."""
    source = json.loads(MEMBERS["manifest.json"])["inputs"][0]
    inputs = [source | {"entity_id": f"light.n{number}"} for number in range(1000)]
    blocks = {
        "blocks.i8": bytes(4096),
        "scales.f32": bytes(4),
        "places.u32": bytes(4 * 1000 * FeatureSettings(extended=True).width),
    }
    return packed(fields(inputs=inputs) | {f"live/{name}": content for name, content in blocks.items()})


def long_manifest():
    return packed({"manifest.json": b"[" + b"[]," * 20_000_000 + b"[]]"}, zipfile.ZIP_DEFLATED)


def understating(size):
    """Its CRF unpacks to `size` bytes, and the zip's directory says 100."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=6) as archive:
        for name in MEMBERS.keys() - {"crf.json"}:
            archive.writestr(name, MEMBERS[name])
        with archive.open("crf.json", "w") as member:
            member.writelines([bytes(2**20)] * (size >> 20))
        archive.getinfo("crf.json").file_size = 100
    return content.getvalue()
