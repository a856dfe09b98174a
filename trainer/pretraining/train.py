"""Pre-trains each of the starter's networks in a process of its own."""

import multiprocessing
from collections.abc import MutableMapping
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from dataclasses import replace
from pathlib import Path

import keras
import numpy as np

from meanwhile.engine.model.manifest import Manifest

from ..data.batches import Batches
from ..io.table import FileError
from ..models.device import load_keras_on_one_thread
from ..models.networks import Networks, starter_networks
from ..models.sync_lstm import StatefulSyncLSTM
from ..models.weights import get_weights, read_arrays, set_weights, write_arrays
from ..simulator.world import World
from ..training.adapting import Progress
from ..training.loop import TrainingLoop
from .homes import MAX_AREAS, sample_homes
from .hparams import STAGES


def pretrain(world: World, manifest: Manifest, seed: int, effort: float, folder: Path, progress: Progress) -> Networks:
    """Each network is saved in `folder` when it is done. A network that is already there is not trained again."""
    paths, context = {name: folder / f"{name}.npz" for name in STAGES}, multiprocessing.get_context("spawn")
    if missing := [name for name, path in paths.items() if not path.exists()]:
        with context.Manager() as manager, ProcessPoolExecutor(len(paths), context, load_keras_on_one_thread) as pool:
            done = manager.dict(dict.fromkeys(missing, 0.0))
            jobs = [
                pool.submit(_pretrain_network, name, world, manifest, seed, effort, paths[name], done)
                for name in missing
            ]
            while wait(jobs, 1, FIRST_EXCEPTION).not_done:
                progress("Teaching both networks on simulated homes", min(done.values()))
            for job in jobs:
                job.result()
    networks = starter_networks(manifest)
    for name, network in networks.by_name.items():
        try:
            set_weights({name: network}, read_arrays(paths[name]))
        except KeyError as error:
            raise FileError(paths[name], None, f"it has no weight {error}; delete it to train it again") from error
    return networks


def _pretrain_network(
    name: str, world: World, manifest: Manifest, seed: int, effort: float, out: Path, done: MutableMapping[str, float]
) -> None:
    """Report the share of the updates that have been made in `done[name]`."""
    keras.utils.set_random_seed(seed)
    stages = [replace(stage, updates=max(round(stage.updates * effort), 1)) for stage in STAGES[name]]
    network, rng, updates = starter_networks(manifest).by_name[name], np.random.default_rng([seed, name == "live"]), 0
    for stage in stages:
        source = Batches(sample_homes(world, manifest, stage, rng), stage, rng)
        if name == "live":
            model, batches = StatefulSyncLSTM(network, stage.homes * MAX_AREAS, stage.windows), source.live(MAX_AREAS)
        else:
            model, batches = network, source.settled()
        for _ in TrainingLoop(model, stage).run(batches, stage.updates):
            updates += 1
            done[name] = updates / sum(one.updates for one in stages)
    write_arrays(out, get_weights({name: network}))
