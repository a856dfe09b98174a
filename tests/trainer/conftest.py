import pytest

from meanwhile.engine.model.model_file import read_model
from meanwhile.engine.tflite.graph import read_graph


@pytest.fixture(autouse=True)
def verify_cleanup():
    """Turns off Home Assistant's check for leftover threads, because the quantiser leaves one."""


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "file.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def numbers_in():
    """Reads a model's manifest, adapters and arrays. Tensors' names vary between processes, so they are left out."""

    def read(path):
        model = read_model(path)
        arrays = list(model.crf)
        for network in (model.live, model.settled):
            arrays += [network.embedding, network.scales]
            arrays += [values for graph in network.graphs.values() for values in read_graph(graph).constants.values()]
        return model.manifest, model.adapters, sorted(values.tobytes() for values in arrays)

    return read
