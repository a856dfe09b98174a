import base64
import json
import tracemalloc
import zipfile

import numpy as np
import pytest
import tampering
from tampering import MEMBERS, Graph, fields, packed

from meanwhile.engine.core.errors import ModelError, NewerModelError
from meanwhile.engine.model.model_file import parse_model

MANIFEST = json.loads(MEMBERS["manifest.json"])
INPUT, ACTIVITY = MANIFEST["inputs"][0], MANIFEST["activities"][0]


def inputs(count, **settings):
    return [
        INPUT | {"entity_id": f"light.n{n}"} | {key: its.format(n) for key, its in settings.items()}
        for n in range(count)
    ]


def adapters(count=1, weight=0.0, **changes):
    """Each reads one feature, the context and the hours, and has a single layer."""
    weights = base64.b64encode(np.full((1 + 9 + 24 + 1) * 2, weight, "<f2").tobytes()).decode()
    adapter = {"columns": [[0, 0]], "sources": [], "base_weights": {"cooking": 1}, "hidden": [], "weights": weights}
    return packed({"adapters.json": json.dumps([adapter | changes] * count).encode()})


def test_a_plain_adapter_is_read():
    assert [*parse_model(adapters()).adapters[0].base_weights] == ["cooking"]


def with_unknown_op():
    graph = Graph()
    graph.op("SIN", graph.areas)
    return graph.member()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (tampering.broadcasting, "values in a step of a graph"),
        (tampering.doubling, "values in a step of a graph"),
        (tampering.multiplying, "values in a step of a graph"),
        (tampering.sharing_weights, "bytes of weights"),
        (tampering.scaling_sideways, "scales do not match"),
        (tampering.declaring_a_huge_tensor, "values in a graph's tensor"),
        (tampering.with_a_variable, "variable or sparse"),
        (tampering.signing_another_graph, "more than one graph"),
        (tampering.giving_no_tensor, "a tensor that it does not have"),
        (tampering.miscounting_a_split, "miscounts the parts of a split"),
        (lambda: tampering.misdeclaring_weights(signed=False), "the shape that it declares"),
        (lambda: tampering.misdeclaring_weights(signed=True), "two shapes"),
        (tampering.repeating_a_block, "values of an embedding"),
        (tampering.long_manifest, "4 MiB for its manifest.json"),
        (lambda: tampering.understating(64 * 2**20), "damaged"),
        (lambda: packed({}, zipfile.ZIP_BZIP2), "not compressed with deflate"),
        (lambda: packed({f"live/{n}.tflite": MEMBERS["settled/enter.tflite"] for n in range(99)}), "members"),
        (lambda: packed(fields(inputs=inputs(1001))), "1,001 inputs are more than the limit of 1,000"),
        (lambda: packed(fields(inputs=inputs(101, area="Room {}"))), "101 areas are more than the limit of 100"),
        (lambda: packed(fields(activities=[ACTIVITY | {"id": f"a{n}"} for n in range(65)])), "limit of 64"),
        (lambda: packed(fields(activities=[ACTIVITY | {"max_pause": 1e9}])), "out of range"),
        (lambda: packed(fields(units={"live": 1000, "settled": 1})), "do not match its manifest"),
        (lambda: adapters(17), "17 adapters are more than the limit of 16"),
        (lambda: adapters(hidden=[1] * 9), "9 layers of an adapter"),
        (lambda: adapters(hidden=[10**9]), "damaged"),
        (lambda: adapters(weight=np.nan), "out of range"),
        (lambda: adapters(base_weights={"cooking": 1e9}), "out of range"),
        (lambda: adapters(base_weights={"knitting": 1}), "damaged"),
        (lambda: adapters(columns=[[0, 9999]]), "damaged"),
    ],
)
def test_it_is_refused_before_it_takes_memory(make, message):
    content = make()
    tracemalloc.start()
    try:
        with pytest.raises(ModelError, match=message):
            parse_model(content)
        assert tracemalloc.get_traced_memory()[1] < 32 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "novelty",
    [
        lambda: {},
        with_unknown_op,
        lambda: {f"live/{n}.tflite": b"" for n in range(99)},
    ],
)
@pytest.mark.parametrize("changes", [{}, {"moods": ["calm"]}, {"inputs": [INPUT | {"kind": "new"}]}, {"format": "2b"}])
def test_a_model_of_a_later_format_names_the_release_to_install(novelty, changes):
    with pytest.raises(NewerModelError, match=r"install Meanwhile 12\.0\.3 or later"):
        parse_model(packed(novelty() | fields(**{"format": 99, "first_read_by": "12.0.3"} | changes)))


def test_a_later_format_that_names_no_release_asks_for_the_newest():
    with pytest.raises(NewerModelError, match="install the newest Meanwhile"):
        parse_model(packed(fields(format=99, first_read_by=None)))


@pytest.mark.parametrize("release", ["0.0.9", "0.1.1", "12.0.3", None])
def test_a_known_format_is_read_whatever_release_wrote_it_and_is_written_for_its_first_release(tmp_path, release):
    (tmp_path / "model").write_bytes(parse_model(packed(fields(first_read_by=release, moods=["calm"]))).content)
    written = json.loads(zipfile.ZipFile(tmp_path / "model").read("manifest.json"))
    assert (written["format"], written["first_read_by"]) == (2, "0.2.0")


def test_a_graph_that_only_litert_refuses_ends_in_a_message(meanwhile, tmp_path):
    graph, model, history = Graph(), tmp_path / "model", tmp_path / "history.csv"
    graph.model.operatorCodes[0].version = 99
    model.write_bytes(packed(graph.member()))
    history.write_text(f"entity_id,state,last_changed\n{INPUT['entity_id']},on,2027-01-13T10:00Z")
    result = meanwhile("recognize", "--model", model, "--history", history, "--out", tmp_path / "out")
    assert result.stderr.startswith(f"Error: {model}: the file is damaged")


def test_an_unknown_op_is_named():
    with pytest.raises(ModelError, match="op SIN"):
        parse_model(packed(with_unknown_op()))
