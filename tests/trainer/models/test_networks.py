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
from meanwhile.engine.features.formulas import KNOWN_FEATURE
from meanwhile.engine.features.streams import Streams
from meanwhile.engine.features.windows import bidirectional_features, future_window, join_directions, past_window
from meanwhile.engine.model.model_file import read_model
from meanwhile.engine.model.starter import STARTER, for_home
from meanwhile.engine.networks.bilstm import WINDOW, run_bilstm
from meanwhile.engine.networks.sync_lstm import STATES, run_sync_lstm
from meanwhile.engine.tflite.executor import Executor
from meanwhile.engine.tflite.graph import read_graph
from meanwhile.engine.tflite.runtime import LiteRT
from meanwhile.trainer.data.layout import layout_of
from meanwhile.trainer.models.layers import PeepholeLSTM
from meanwhile.trainer.models.networks import from_starter
from meanwhile.trainer.training.checkpoint import load_checkpoint


@pytest.fixture(scope="module")
def taught(trained):
    return load_checkpoint(trained.checkpoint)


@pytest.fixture(scope="module")
def keras_side(taught):
    return taught.whole()


def with_glance(logits, glance, channels, moments):
    return np.reshape((logits + glance((channels.T, moments[None, None]))) / 2, (len(moments), 2, -1))


def test_the_cell_follows_the_papers_equations():
    layer = PeepholeLSTM(1)
    layer.build((None, 1))
    # In the order input gate, forget gate, output gate, candidate.
    layer.project.set_weights([np.array([[0.5, -0.3, 0.8, 1.2]]), np.array([0.1, 1.0, -0.2, 0.0])])
    layer.scan.cell.set_weights([np.array([[0.2, 0.4, -0.6, 0.7]]), np.array([0.3, -0.5, 0.9])])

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
def test_one_graph_gives_the_same_in_litert_numpy_and_keras_for_any_number_of_areas(model, keras_side, areas):
    dice, (step, shapes) = np.random.default_rng(areas), keras_side.live.graphs()["step"]
    inputs = {name: dice.normal(0, 0.1, (rows or areas, width)).astype("f") for name, (rows, width) in shapes.items()}
    numpy, litert = (runtime(model.live.graphs["step"])(**inputs) for runtime in (Executor, LiteRT))
    keras = step(**inputs)
    assert numpy.keys() == litert.keys() == keras.keys()
    for name in keras:
        assert numpy[name] == pytest.approx(litert[name], abs=1e-4)
        assert numpy[name] == pytest.approx(np.array(keras[name]), abs=0.05)  # the weights are rounded


def test_stepping_on_the_device_equals_the_window_that_was_trained(model, taught, keras_side):
    replay, steps, streams = keras_side.sample.indexed(), np.arange(300), Streams(model.manifest.inputs)
    channels, moments = past_window(replay, steps).features(replay.settings)
    blank = [np.zeros((len(streams.areas), model.live.units), "f")] * len(STATES)
    window = taught.networks.live.windows(channels.T, moments[None, None], layout_of(streams, own_terms=True), blank)[0]
    window = with_glance(window, taught.networks.glances.live, channels, moments)
    assert run_sync_lstm(in_keras(keras_side.live), streams, replay, steps) == pytest.approx(window, abs=1e-3)
    numpy, litert = (run_sync_lstm(model.live.load(runtime), streams, replay, steps) for runtime in (Executor, LiteRT))
    assert numpy == pytest.approx(litert, abs=1e-3)
    assert sigmoid(numpy) == pytest.approx(sigmoid(window), abs=0.03)


def test_the_bilstms_step_graphs_equal_the_window_that_was_trained(model, taught, keras_side):
    replay, steps = keras_side.sample.indexed(), np.arange(WINDOW) + 500
    horizon = replay.times[steps[-1]] + 600
    views = past_window(replay, steps), future_window(replay, steps, horizon)
    channels, moments = join_directions(*(view.features(replay.settings) for view in views))
    layout = layout_of(Streams(model.manifest.inputs), own_terms=True)
    window = taught.networks.settled((channels.T, moments[None, None], *layout))
    window = with_glance(window, taught.networks.glances.settled, channels, moments)
    assert run_bilstm(in_keras(keras_side.settled), replay, steps, horizon).logits == pytest.approx(window, abs=1e-3)
    numpy, litert = (run_bilstm(model.settled.load(one), replay, steps, horizon).logits for one in (Executor, LiteRT))
    assert numpy == pytest.approx(litert, abs=1e-3)
    assert sigmoid(numpy) == pytest.approx(sigmoid(window), abs=0.03)


def test_a_glance_sees_nothing_in_an_input_that_reports_and_never_changes(taught):
    replay, steps = taught.sample.indexed(), np.arange(50)
    features = bidirectional_features(replay, steps, 1e10)
    for glance in taught.networks.glances:
        _, width, _ = glance.own.shape
        silent = np.zeros_like(features.channels[:width])
        at_rest, moments = silent.copy(), features.contexts[None, None, :, : glance.moment.kernel.shape[0] - 24]
        at_rest[KNOWN_FEATURE :: replay.settings.width] = 1
        nothing, resting, lively = (
            np.array(glance((x.T, moments))) for x in (silent, at_rest, features.channels[:width])
        )
        assert resting == pytest.approx(nothing)
        assert lively != pytest.approx(nothing, abs=0.1)


def test_a_graph_with_its_weights_behind_the_flatbuffer_runs():
    weights = np.random.default_rng(0).normal(0, 0.05, (600, 600)).astype("f")
    content = export_step(lambda x: {"y": x @ weights}, {"x": (None, 600)})
    stored = tflite.Model.GetRootAs(content)
    assert any(stored.Buffers(number).Offset() for number in range(stored.BuffersLength()))
    assert Executor(content)(x=np.eye(600, dtype="f"))["y"] == pytest.approx(weights, abs=2e-3)


def test_training_starts_from_what_the_starter_says(model, keras_side):
    replay, steps, streams = keras_side.sample.indexed(), np.arange(400), Streams(model.manifest.inputs)
    starter, networks = for_home(read_model(STARTER), model.manifest.inputs), from_starter(model.manifest)
    columns = [starter.manifest.outputs.index(activity) for activity in model.manifest.outputs]
    for said, expected in (
        [run_sync_lstm(one, streams, replay, steps) for one in (in_keras(networks.live), starter.live.load(LiteRT))],
        [
            run_bilstm(one, replay, steps, 1e10).logits
            for one in (in_keras(networks.settled), starter.settled.load(LiteRT))
        ],
    ):
        assert sigmoid(said) == pytest.approx(sigmoid(expected)[..., columns], abs=0.05)


def test_every_matrix_is_stored_in_int8(model):
    for content in (*model.live.graphs.values(), *model.settled.graphs.values()):
        ops = read_graph(content).ops
        widened = {op.outputs[0] for op in ops if op.name == "DEQUANTIZE"}
        assert widened
        assert {op.inputs[1] for op in ops if op.name == "FULLY_CONNECTED"} == widened


@pytest.mark.parametrize(("part", "name"), [("live", "live"), ("settled", "(live|settled)")])
def test_a_conversion_that_changed_decisions_is_refused(model, keras_side, part, name):
    network = getattr(model, part)
    spoilt = replace(model, **{part: replace(network, embedding=network.embedding[::-1])})
    with pytest.raises(MeanwhileError, match=f"{name} view differs"):
        check_parity(spoilt, in_keras(keras_side.live), in_keras(keras_side.settled), keras_side.sample)


def test_converting_the_checkpoint_gives_the_model_that_train_wrote(meanwhile, trained, numbers_in, tmp_path):
    assert meanwhile("convert", trained.checkpoint, "--out", tmp_path / "again").exit_code == 0
    assert numbers_in(tmp_path / "again") == numbers_in(trained.path)


def test_a_checkpoint_of_format_1_is_still_read(trained, taught, tmp_path):
    arrays = dict(np.load(trained.checkpoint / "checkpoint.npz")) | {"format": 1}
    del arrays["vetoes"]
    np.savez(tmp_path / "checkpoint.npz", **arrays)
    assert (load_checkpoint(tmp_path).outputs, taught.vetoes) == (taught.outputs, 0)
