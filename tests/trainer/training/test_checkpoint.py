import json
from dataclasses import replace
from datetime import UTC

import numpy as np
import pytest

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.features.steps import Stepper
from meanwhile.engine.inputs.input import Input, Kind
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.networks.crf import CrfWeights
from meanwhile.engine.networks.crf_features import WEIGHT_SHAPES
from meanwhile.trainer.io.table import FileError
from meanwhile.trainer.models.ensemble import TrainedModel
from meanwhile.trainer.models.networks import home_networks, trainable_models
from meanwhile.trainer.models.weights import get_weights, read_arrays, write_arrays
from meanwhile.trainer.training.checkpoint import FORMAT, load_checkpoint, save_checkpoint


def random_model(vetoes=0):
    """Every weight differs from every other, so that no two can be swapped unnoticed."""
    rng, inputs = np.random.default_rng(0), (Input("switch.hob", "Hob", "Kitchen", "hob", Kind.SWITCH),)
    activities = Activity("baking", "Baking"), Activity("cooking", "Cooking")
    manifest = Manifest(activities, inputs, ("baking", None, "cooking"))
    of_networks = replace(manifest, outputs=manifest.outputs[: 2 + vetoes])
    networks = trainable_models(of_networks, home_networks(of_networks))
    for network in networks.by_name.values():
        network.set_weights([rng.normal(size=weight.shape).astype("f") for weight in network.weights])
    stepper = Stepper(inputs, manifest.features, UTC)
    stepper.step_at(0)
    crf = CrfWeights(*(rng.normal(size=shape) for shape in WEIGHT_SHAPES))
    return TrainedModel(manifest, networks, crf, StepLog.of(stepper, [], 100), vetoes)


def in_format_2(model):
    """As release 0.1.0 wrote it."""
    manifest = model.manifest.to_dict() | {"outputs": [output or "" for output in model.manifest.outputs]}
    del manifest["area_kinds"], manifest["decoder"]
    networks = model.networks.live, model.networks.settled, *(model.networks.mlps or ())
    weights = [weight for network in networks for weight in network.get_weights()]
    return {
        "format": 2,
        "manifest": json.dumps(manifest),
        "outputs": model.outputs,
        "vetoes": model.vetoes,
        "moments": model.sample.contexts,
        "rewrites": model.sample.updates,
        **{f"crf_{name}": part for name, part in model.crf._asdict().items()},
        **{f"weight_{number}": weight for number, weight in enumerate(weights)},
    }


def assert_same(loaded, model):
    assert (loaded.manifest, loaded.sample) == (model.manifest, model.sample)
    assert (loaded.outputs, loaded.vetoes) == (model.outputs, model.vetoes)
    np.testing.assert_equal(loaded.crf, model.crf)
    np.testing.assert_equal(get_weights(loaded.networks.by_name), get_weights(model.networks.by_name))


def test_a_checkpoint_is_read_by_name_in_any_order(tmp_path):
    save_checkpoint(tmp_path, model := random_model(vetoes=1))
    path = tmp_path / "checkpoint.npz"
    write_arrays(path, dict(reversed(read_arrays(path).items())))
    assert_same(load_checkpoint(tmp_path), model)


def test_a_checkpoint_of_format_1_is_still_read(tmp_path):
    arrays = in_format_2(model := random_model()) | {"format": 1}
    del arrays["vetoes"]
    np.savez(tmp_path / "checkpoint.npz", **arrays)
    assert_same(load_checkpoint(tmp_path), model)


@pytest.mark.parametrize("has_mlps", [True, False])
def test_a_checkpoint_of_format_2_is_still_read(tmp_path, monkeypatch, has_mlps):
    monkeypatch.setattr("meanwhile.trainer.models.networks.MAX_MLP_CHANNELS", int(has_mlps))
    np.savez(tmp_path / "checkpoint.npz", **in_format_2(model := random_model(vetoes=1)))
    assert bool(model.networks.mlps) == has_mlps
    assert_same(load_checkpoint(tmp_path), model)


def test_a_checkpoint_of_a_later_format_is_refused(tmp_path):
    np.savez(tmp_path / "checkpoint.npz", format=FORMAT + 1)
    with pytest.raises(FileError, match="newer release"):
        load_checkpoint(tmp_path)


def test_converting_the_checkpoint_gives_the_model_that_train_wrote(meanwhile, trained, numbers_in, tmp_path):
    assert meanwhile("convert", trained.checkpoint, "--out", tmp_path / "again").exit_code == 0
    assert numbers_in(tmp_path / "again") == numbers_in(trained.path)
