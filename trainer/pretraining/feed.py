"""Makes pre-training's batches in other processes, because simulating takes longer than learning does on a GPU."""

import multiprocessing
import pickle
from collections import deque
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.arrays import Array
from meanwhile.engine.core.blas import single_threaded_blas
from meanwhile.engine.model.manifest import Manifest

from ..data.batches import Batch, Batches
from ..data.layout import BY_STREAM, Layout
from ..simulator.world import World
from .homes import MAX_STREAMS, sample_homes
from .hparams import PretrainingStage

# The room in a batch for each home, a little over the average.
_CHANNELS, _STREAMS = 36, 9.6
_AHEAD = 3  # how many batches a worker makes in advance


class Source(NamedTuple):
    """What a stage's batches are made from. `seed` has the numbers that seed the first worker.

    With `padding`, all batches have the same shapes, so that a compiling backend compiles only once.
    """

    world: World
    manifest: Manifest
    stage: PretrainingStage
    live: bool
    seed: tuple[int, ...]
    padding: bool


def feed(source: Source, workers: int) -> Generator[Batch]:
    """Endless batches, from each worker in turn, so that a seed always gives the same ones. Close it after use.

    The batches go through files, because pipes are too slow for them.
    """
    context = multiprocessing.get_context("spawn")
    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as reader:
        pipes, processes = [], []
        try:
            for number in range(workers):
                ours, theirs = context.Pipe()
                process = context.Process(target=_work, args=(source, number, Path(folder), theirs), daemon=True)
                process.start()
                theirs.close()
                pipes.append(ours)
                processes.append(process)
            requests = (reader.submit(_receive, pipe) for pipe in cycle(pipes))
            pending = deque(islice(requests, _AHEAD))
            for request in requests:
                pending.append(request)
                yield pending.popleft().result()
        finally:
            for process in processes:
                process.terminate()
                process.join()


def _receive(pipe: Connection) -> Batch:
    path: Path = pipe.recv()
    with path.open("rb") as file:
        batch: Batch = pickle.load(file)
    path.unlink()
    pipe.send(None)
    return batch


def _work(source: Source, number: int, folder: Path, pipe: Connection) -> None:
    world, manifest, stage, live, seed, padding = source
    rng = np.random.default_rng([*seed, number])
    batches = Batches(sample_homes(world, manifest, stage, rng, per_stream=live), stage, rng)
    with single_threaded_blas():
        for serial, batch in zip(
            count(), batches.live(MAX_STREAMS, number * stage.homes) if live else batches.settled()
        ):
            with (path := folder / f"{number}-{serial}").open("wb") as file:
                pickle.dump(padded(batch) if padding else batch, file, pickle.HIGHEST_PROTOCOL)
            pipe.send(path)
            if serial >= _AHEAD:
                pipe.recv()


def padded(batch: Batch) -> Batch:
    """The batch with fixed shapes. Its last home gives way to the padding, as does any before that does not fit."""
    (features, moments, *_), loss_weights = batch
    rest: list[Array] = [*batch[0][2:]]
    layout, others, homes = Layout(*rest[: len(Layout._fields)]), rest[len(Layout._fields) :], len(moments)
    channel_room, stream_room, channel_homes = homes * _CHANNELS, round(homes * _STREAMS), layout.homes[layout.streams]
    kept = min([homes - 1, *channel_homes[channel_room:][:1], *layout.homes[stream_room:][:1]])
    channels, streams = int(channel_homes.searchsorted(kept)), int(layout.homes.searchsorted(kept))

    def fit(values: Array, used: int, room: int, filling: int = 0) -> Array:
        padding = np.full((room - used, *values.shape[1:]), filling, values.dtype)
        return np.concatenate([values[:used], padding])

    fillings = {"homes": homes - 1, "state_slots": int(layout.state_slots[-1])}
    layout = Layout(
        *(
            fit(values, streams, stream_room, fillings.get(name, 0))
            if name in BY_STREAM
            else fit(values, channels, channel_room)
            for name, values in layout._asdict().items()
        )
    )
    loss_weights[kept:homes] = 0
    if len(loss_weights) > homes:
        loss_weights = fit(loss_weights, homes + streams, homes + stream_room)
    return (fit(features, channels, channel_room), moments, *layout, *others), loss_weights
