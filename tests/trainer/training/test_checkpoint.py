from dataclasses import replace
from datetime import UTC

import numpy as np
import pytest

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.features.steps import Stepper
from meanwhile.engine.inputs.input import Input, Kind
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.model.model_file import read_model
from meanwhile.engine.networks.crf import CrfWeights
from meanwhile.engine.networks.crf_features import WEIGHT_SHAPES
from meanwhile.trainer.io.table import FileError
from meanwhile.trainer.models.ensemble import TrainedModel
from meanwhile.trainer.models.networks import home_networks
from meanwhile.trainer.models.weights import get_weights, read_arrays, write_arrays
from meanwhile.trainer.training.checkpoint import FORMAT, load_checkpoint, save_checkpoint


def random_model():
    """Every weight differs from every other, so that no two can be swapped unnoticed."""
    rng, inputs = np.random.default_rng(0), (Input("switch.hob", "Hob", "Kitchen", "hob", Kind.SWITCH),)
    activities = Activity("baking", "Baking"), Activity("cooking", "Cooking")
    manifest = Manifest(activities, inputs, ("baking", None, "cooking"))
    networks = home_networks(replace(manifest, outputs=manifest.outputs[:2]))
    for network in networks.by_name.values():
        network.set_weights([rng.normal(size=weight.shape).astype("f") for weight in network.weights])
    stepper = Stepper(inputs, manifest.features, UTC)
    stepper.step_at(0)
    crf = CrfWeights(*(rng.normal(size=shape) for shape in WEIGHT_SHAPES))
    return TrainedModel(manifest, networks, crf, StepLog.of(stepper, [], 100))


def test_a_checkpoint_is_read_by_name_in_any_order(tmp_path):
    save_checkpoint(tmp_path, model := random_model(), None)
    path = tmp_path / "checkpoint.npz"
    write_arrays(path, dict(reversed(read_arrays(path).items())))
    loaded, adaptation = load_checkpoint(tmp_path)
    assert (loaded.manifest, loaded.sample, adaptation) == (model.manifest, model.sample, None)
    np.testing.assert_equal(loaded.crf, model.crf)
    np.testing.assert_equal(get_weights(loaded.networks.by_name), get_weights(model.networks.by_name))


@pytest.mark.parametrize(("written_in", "message"), [(2, "run `train` again"), (FORMAT + 1, "newer release")])
def test_a_checkpoint_of_another_format_is_refused(tmp_path, written_in, message):
    np.savez(tmp_path / "checkpoint.npz", format=written_in)
    with pytest.raises(FileError, match=message):
        load_checkpoint(tmp_path)


def test_converting_the_checkpoint_gives_the_model_that_train_wrote(meanwhile, trained, numbers_in, tmp_path):
    assert meanwhile("convert", trained.checkpoint, "--out", tmp_path / "again").exit_code == 0
    assert numbers_in(tmp_path / "again") == numbers_in(trained.path)
    assert read_model(trained.path).adapters
