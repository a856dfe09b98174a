"""Teaches each of the starter's networks in a process of its own."""

import multiprocessing
from collections.abc import MutableMapping
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from dataclasses import replace
from pathlib import Path

import keras
import numpy as np

from meanwhile.engine.model.manifest import Manifest

from ..data.batches import Batches
from ..models.device import load_keras_on_one_thread
from ..models.networks import Networks, assign, read_weights, save_weights, starter_networks
from ..models.sync_lstm import Carried
from ..simulator.world import World
from ..training.fitting import Fitting
from ..training.train import Progress
from .homes import MOST_AREAS, street
from .hparams import COURSES


def taught(world: World, manifest: Manifest, seed: int, effort: float, folder: Path, progress: Progress) -> Networks:
    """A network that is in `folder` already is not taught again."""
    paths, context = {name: folder / f"{name}.npz" for name in COURSES}, multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(len(paths), context, load_keras_on_one_thread) as pool:
        shares = manager.dict({name: 0.0 for name, path in paths.items() if not path.exists()})
        jobs = [pool.submit(teach, name, world, manifest, seed, effort, paths[name], shares) for name in dict(shares)]
        while jobs and wait(jobs, 1, FIRST_EXCEPTION).not_done:
            progress("Teaching both networks on simulated homes", min(shares.values()))
        for job in jobs:
            job.result()
    networks = starter_networks(manifest)
    for name, path in paths.items():
        assign(getattr(networks, name).weights, read_weights(path))
    return networks


def teach(
    name: str, world: World, manifest: Manifest, seed: int, effort: float, out: Path, shares: MutableMapping[str, float]
) -> None:
    keras.utils.set_random_seed(seed)
    recipes = [replace(one, updates=max(round(one.updates * effort), 1)) for one in COURSES[name]]
    network, dice, done = getattr(starter_networks(manifest), name), np.random.default_rng([seed, name == "live"]), 0
    for recipe in recipes:
        batches = Batches(street(world, manifest.activities, recipe, dice), recipe, dice)
        if name == "live":
            pupil, lessons = Carried(network, recipe.homes * MOST_AREAS, recipe.windows), batches.live(MOST_AREAS)
        else:
            pupil, lessons = network, batches.settled()
        for _ in Fitting(pupil, recipe).run(lessons, recipe.updates):
            done += 1
            shares[name] = done / sum(one.updates for one in recipes)
    save_weights(out, network.weights)
