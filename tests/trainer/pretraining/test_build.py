import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from meanwhile.engine.core.known_activities import STARTER_ACTIVITIES
from meanwhile.engine.features.streams import Streams
from meanwhile.engine.inputs.cues import CUES
from meanwhile.engine.model.model_file import read_model
from meanwhile.engine.model.starter import STARTER, usable
from meanwhile.trainer.data.input_detection import detect_inputs
from meanwhile.trainer.io.table import FileError
from meanwhile.trainer.models.device import load_keras_on_one_thread
from meanwhile.trainer.models.networks import starter_networks
from meanwhile.trainer.models.starter import STARTER_WEIGHTS
from meanwhile.trainer.models.weights import get_weights, write_arrays
from meanwhile.trainer.pretraining.train import Pretraining, pretrain, read_pretrained
from meanwhile.trainer.simulator.household import simulate
from meanwhile.trainer.simulator.world import read_world


@pytest.fixture(scope="module")
def homes():
    world = read_world()
    return [simulate(world, 0, 2, seed) for seed in range(400)]


def test_the_shipped_starter_is_small_and_matches_the_cues():
    manifest = read_model(STARTER).manifest
    assert STARTER.stat().st_size < 2 * 2**20
    assert sorted(source.name for source in manifest.inputs) == sorted(CUES)
    assert sorted(manifest.outputs) == sorted(STARTER_ACTIVITIES) == read_world().activities


def test_simulated_homes_differ_widely_and_have_every_cue(homes):
    sizes = [len(home.entities) for home in homes]
    assert min(sizes) <= 8 < 100 < max(sizes)
    cues = {cue for home in homes for cue in Streams(usable(detect_inputs(home.history, home.entities)[0])).cues}
    assert cues == set(CUES)
    for activity in STARTER_ACTIVITIES:
        assert sum(bool(home.labels.stretches[activity]) for home in homes) > len(homes) / 5, activity


def test_every_simulated_history_is_in_order_and_nobody_cooks_in_an_empty_home(homes):
    for home in homes:
        times, stretches = home.history.times, home.labels.stretches
        assert (np.diff(times) >= 0).all()
        assert 0 == times[0] <= times[-1] <= 2 * 86400
        assert not stretches["away"] & stretches["cooking"]


def test_a_seed_gives_one_home(homes):
    again = simulate(read_world(), 0, 2, 7)
    assert (again.entities, again.history.times.tolist()) == (homes[7].entities, homes[7].history.times.tolist())


def test_the_command_makes_a_starter(tmp_path):
    command = [Path(sys.executable).with_name("meanwhile"), "starter", "--effort", "0.0001"]
    done = subprocess.run(
        [*command, "--out", tmp_path / "new.meanwhile", "--weights", tmp_path / "new.npz"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    built, shipped = read_model(tmp_path / "new.meanwhile"), read_model(STARTER)
    assert (built.manifest.inputs, built.manifest.outputs) == (shipped.manifest.inputs, shipped.manifest.outputs)
    assert (built.live.embedding != shipped.live.embedding).any()
    assert "simulated homes" in done.stdout
    with np.load(tmp_path / "new.npz") as new, np.load(STARTER_WEIGHTS) as old:
        assert {name: one.shape for name, one in new.items()} == {name: one.shape for name, one in old.items()}


def test_pretraining_takes_the_networks_that_are_in_its_folder_and_refuses_unnamed_weights(tmp_path):
    manifest = read_model(STARTER).manifest
    saved = starter_networks(manifest).by_name
    for name, network in saved.items():
        write_arrays(tmp_path / f"{name}.npz", get_weights({name: network}))
    run = Pretraining(read_world(), tmp_path)
    pretrain(run, load_keras_on_one_thread, lambda *_: pytest.fail("it trains"))
    np.testing.assert_equal(get_weights(read_pretrained(run).by_name), get_weights(saved))
    np.savez(tmp_path / "settled.npz", *saved["settled"].get_weights())
    with pytest.raises(FileError, match=r"settled\.npz.*delete it"):
        read_pretrained(run)
