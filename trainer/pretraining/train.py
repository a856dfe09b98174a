"""Pre-trains each of the starter's networks in a process of its own."""

import multiprocessing
from collections.abc import Callable, MutableMapping
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import keras

from meanwhile.engine.core.activities import Activity, default_max_pause, name_for
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.streams import STREAM_KINDS
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.model.starter import CUE_INPUTS

from ..io.table import FileError
from ..models.networks import Networks, starter_networks
from ..models.sync_lstm import StatefulSyncLSTM
from ..models.weights import get_weights, read_arrays, set_weights, write_arrays
from ..simulator.world import World
from ..training.adapting import Progress
from ..training.loop import TrainingLoop
from .feed import Source, feed
from .homes import MAX_STREAMS
from .hparams import STAGES, WORKER_SHARES


class Pretraining(NamedTuple):
    """`effort` scales the number of updates. `workers` processes make the batches, for both networks together."""

    world: World
    folder: Path
    seed: int = 0
    effort: float = 1
    workers: int = 2

    @property
    def manifest(self) -> Manifest:
        """The starter's manifest, before anything has been measured of its activities."""
        keys = tuple(self.world.activities)
        activities = tuple(Activity(key, name_for(key), default_max_pause(key)) for key in keys)
        return Manifest(activities, CUE_INPUTS, keys, FeatureSettings(extended=True), area_kinds=STREAM_KINDS)

    def path_of(self, network: str) -> Path:
        return self.folder / f"{network}.npz"


def pretrain(run: Pretraining, load_keras: Callable[[], object], progress: Progress) -> None:
    """Save each network in the run's folder when it is done. One that is already there is not trained again."""
    context = multiprocessing.get_context("spawn")
    if missing := [name for name in STAGES if not run.path_of(name).exists()]:
        with context.Manager() as manager, ProcessPoolExecutor(len(missing), context, load_keras) as pool:
            done, total = manager.dict(dict.fromkeys(missing, 0.0)), sum(WORKER_SHARES[name] for name in missing)
            shares = {name: max(round(run.workers * WORKER_SHARES[name] / total), 1) for name in missing}
            jobs = [pool.submit(_pretrain_network, name, run._replace(workers=shares[name]), done) for name in missing]
            while wait(jobs, 1, FIRST_EXCEPTION).not_done:
                progress("Teaching both networks on simulated homes", min(done.values()))
            for job in jobs:
                job.result()


def read_pretrained(run: Pretraining) -> Networks:
    networks = starter_networks(run.manifest)
    for name, network in networks.by_name.items():
        try:
            set_weights({name: network}, read_arrays(run.path_of(name)))
        except KeyError as error:
            raise FileError(
                run.path_of(name), None, f"it has no weight {error}; delete it to train it again"
            ) from error
    return networks


def _pretrain_network(name: str, run: Pretraining, done: MutableMapping[str, float]) -> None:
    """Report the share of the updates that have been made in `done[name]`."""
    keras.utils.set_random_seed(run.seed)
    stages = [replace(stage, updates=max(round(stage.updates * run.effort), 1)) for stage in STAGES[name]]
    network, live, updates = starter_networks(run.manifest).by_name[name], name == "live", 0
    for number, stage in enumerate(stages):
        slots = run.workers * stage.homes * MAX_STREAMS
        model = StatefulSyncLSTM(network, slots, stage.windows, per_stream=True) if live else network
        padding = keras.backend.backend() == "jax"
        source = Source(run.world, run.manifest, stage, live, (run.seed, live, number), padding)
        with closing(feed(source, run.workers)) as batches:
            for _ in TrainingLoop(model, stage).run(batches, stage.updates):
                updates += 1
                if not updates % 20:
                    done[name] = updates / sum(one.updates for one in stages)
    write_arrays(run.path_of(name), get_weights({name: network}))
