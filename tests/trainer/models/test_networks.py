import math
from dataclasses import replace

import numpy as np
import pytest
import tflite

from meanwhile.converter.convert import in_keras
from meanwhile.converter.export import export_step
from meanwhile.converter.parity import check_parity
from meanwhile.engine.core.arrays import sigmoid
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.features.windows import future_window, join_directions, past_window
from meanwhile.engine.model.model_file import read_model
from meanwhile.engine.model.starter import STARTER, for_home
from meanwhile.engine.networks.bilstm import WINDOW, run_bilstm
from meanwhile.engine.networks.sync_lstm import STATES, run_sync_lstm
from meanwhile.engine.tflite.executor import Executor
from meanwhile.engine.tflite.graph import read_graph
from meanwhile.engine.tflite.runtime import LiteRT
from meanwhile.trainer.data.layout import layout_of
from meanwhile.trainer.models.layers import PeepholeLSTM
from meanwhile.trainer.models.starter import from_starter
from meanwhile.trainer.training.checkpoint import load_checkpoint


@pytest.fixture(scope="module")
def checkpoint(trained):
    return load_checkpoint(trained.checkpoint)[0]


@pytest.fixture(scope="module")
def unconverted(checkpoint):
    return checkpoint.for_conversion()


def test_the_cell_follows_the_papers_equations():
    layer = PeepholeLSTM(1)
    layer.build((None, 1))
    # In the order input gate, forget gate, output gate, candidate.
    layer.projection.set_weights([np.array([[0.5, -0.3, 0.8, 1.2]]), np.array([0.1, 1.0, -0.2, 0.0])])
    layer.cell.set_weights([np.array([[0.2, 0.4, -0.6, 0.7]]), np.array([0.3, -0.5, 0.9])])

    def sigma(value):
        return 1 / (1 + math.exp(-value))

    hidden, cell, expected = 0.0, 0.0, []
    for x in (1.0, -2.0, 0.5):
        i = sigma(0.5 * x + 0.2 * hidden + 0.3 * cell + 0.1)  # eq. 6
        f = sigma(-0.3 * x + 0.4 * hidden - 0.5 * cell + 1.0)  # eq. 7
        o = sigma(0.8 * x - 0.6 * hidden + 0.9 * cell - 0.2)  # eq. 8
        cell = f * cell + i * math.tanh(1.2 * x + 0.7 * hidden)  # eq. 9
        hidden = o * math.tanh(cell)  # eq. 10
        expected.append(hidden)
    assert expected[0] == pytest.approx(0.3175, abs=1e-4)  # sigma(0.6) tanh(sigma(0.6) tanh(1.2))
    assert np.ravel(layer(np.array([[[1.0], [-2.0], [0.5]]]))[0]) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("areas", [1, 7, 100])
def test_one_graph_gives_the_same_in_litert_numpy_and_keras_for_any_number_of_areas(model, unconverted, areas):
    rng, (step, shapes) = np.random.default_rng(areas), unconverted.live.graphs()["step"]
    inputs = {name: rng.normal(0, 0.1, (rows or areas, width)).astype("f") for name, (rows, width) in shapes.items()}
    numpy, litert = (runtime(model.live.graphs["step"])(**inputs) for runtime in (Executor, LiteRT))
    keras = step(**inputs)
    assert numpy.keys() == litert.keys() == keras.keys()
    for name in keras:
        assert numpy[name] == pytest.approx(litert[name], abs=1e-4)
        assert numpy[name] == pytest.approx(np.array(keras[name]), abs=0.05)  # the weights are rounded


def test_stepping_on_the_device_equals_the_window_that_was_trained(model, checkpoint, unconverted):
    index, steps, streams = unconverted.sample.indexed(), np.arange(300), model.manifest.streams
    features = past_window(index, steps).features(index.settings)
    blank = [np.zeros((len(streams), model.live.units), "f")] * len(STATES)
    window = checkpoint.networks.live.windows(
        features.channels.T, features.moments[None, None], layout_of(streams, per_channel=True), blank
    )[0]
    window = np.reshape(window, (len(steps), 2, -1))
    assert run_sync_lstm(in_keras(unconverted.live), streams, index, steps) == pytest.approx(window, abs=1e-3)
    numpy, litert = (run_sync_lstm(model.live.load(runtime), streams, index, steps) for runtime in (Executor, LiteRT))
    assert numpy == pytest.approx(litert, abs=1e-3)
    assert sigmoid(numpy) == pytest.approx(sigmoid(window), abs=0.03)


def test_the_bilstms_step_graphs_equal_the_window_that_was_trained(model, checkpoint, unconverted):
    index, steps = unconverted.sample.indexed(), np.arange(WINDOW) + 500
    horizon = index.times[steps[-1]] + 600
    directions = past_window(index, steps), future_window(index, steps, horizon)
    features = join_directions(*(one.features(index.settings) for one in directions))
    layout = layout_of(model.manifest.streams, per_channel=True)
    window = checkpoint.networks.settled((features.channels.T, features.moments[None, None], *layout))
    window = np.reshape(window, (len(steps), 2, -1))
    assert run_bilstm(in_keras(unconverted.settled), index, steps, horizon).logits == pytest.approx(window, abs=1e-3)
    numpy, litert = (run_bilstm(model.settled.load(one), index, steps, horizon).logits for one in (Executor, LiteRT))
    assert numpy == pytest.approx(litert, abs=1e-3)
    assert sigmoid(numpy) == pytest.approx(sigmoid(window), abs=0.03)


def test_a_graph_with_its_weights_behind_the_flatbuffer_runs():
    weights = np.random.default_rng(0).normal(0, 0.05, (600, 600)).astype("f")
    content = export_step(lambda x: {"y": x @ weights}, {"x": (None, 600)})
    stored = tflite.Model.GetRootAs(content)
    assert any(stored.Buffers(number).Offset() for number in range(stored.BuffersLength()))
    assert Executor(content)(x=np.eye(600, dtype="f"))["y"] == pytest.approx(weights, abs=2e-3)


def test_training_starts_from_the_starters_outputs(model, unconverted):
    index, steps, streams = unconverted.sample.indexed(), np.arange(400), model.manifest.streams
    starter, networks = for_home(read_model(STARTER), model.manifest.inputs), from_starter(model.manifest)
    columns = [starter.manifest.outputs.index(activity) for activity in model.manifest.outputs]
    for actual, expected in (
        [run_sync_lstm(one, streams, index, steps) for one in (in_keras(networks.live), starter.live.load(LiteRT))],
        [
            run_bilstm(one, index, steps, 1e10).logits
            for one in (in_keras(networks.settled), starter.settled.load(LiteRT))
        ],
    ):
        assert sigmoid(actual) == pytest.approx(sigmoid(expected)[..., columns], abs=0.05)


def test_every_matrix_is_stored_in_int8(model):
    for content in (*model.live.graphs.values(), *model.settled.graphs.values()):
        ops = read_graph(content).ops
        widened = {op.outputs[0] for op in ops if op.name == "DEQUANTIZE"}
        assert widened
        assert {op.inputs[1] for op in ops if op.name == "FULLY_CONNECTED"} == widened


@pytest.mark.parametrize(("part", "name"), [("live", "sync-LSTM"), ("settled", "BiLSTM")])
def test_a_conversion_that_changed_decisions_is_refused(model, unconverted, part, name):
    network = getattr(model, part)
    damaged = replace(model, **{part: replace(network, embedding=network.embedding[::-1])})
    with pytest.raises(MeanwhileError, match=f"{name} gives other episodes"):
        check_parity(damaged, in_keras(unconverted.live), in_keras(unconverted.settled), unconverted.sample)
