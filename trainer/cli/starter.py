"""`meanwhile starter`"""

import tempfile
from pathlib import Path

import click

from . import options


@click.command()
@options.output("--out", "The starter to write, X.meanwhile. Without it, only the checkpoint is written.")
@options.output("--weights", "Where to write the weights that `train` starts from, X.npz.")
@click.option("--world", type=options.INPUT, help="A YAML file whose keys replace those of the simulator's own.")
@click.option("--checkpoint", type=options.FOLDER, help="A folder that keeps each network, so that a run can go on.")
@click.option(
    "--effort",
    type=click.FloatRange(0.0001, 100),
    default=1.0,
    callback=options.refuse_nan,
    help="Train this many times as long.",
)
@click.option("--jax", is_flag=True, help="Train with JAX, on a GPU if it finds one. Run again with --out to convert.")
@click.option("--workers", type=click.IntRange(2, 256), default=2, help="How many processes simulate homes.")
@options.seed
@options.config
def starter(
    out: Path | None,
    weights: Path | None,
    world: Path | None,
    checkpoint: Path | None,
    effort: float,
    jax: bool,
    workers: int,
    seed: int,
) -> None:
    """Make the ready-made model anew, from simulated homes. It takes minutes on a GPU, and hours on two cores."""
    from ..models.device import load_keras, load_keras_on_jax, load_keras_on_one_thread
    from ..simulator.world import read_world

    if jax and (out or weights or not checkpoint):
        raise click.UsageError("JAX cannot convert, so --jax takes --checkpoint, and neither --out nor --weights")
    if not out and (weights or not checkpoint):
        raise click.UsageError("give --out, or else --checkpoint alone to train without converting")
    options.refuse_overwriting(out, world)
    world_config = read_world(world)
    load_keras_on_jax() if jax else load_keras("cpu")

    from ..pretraining.train import Pretraining, pretrain
    from .terminal import progress, results

    with tempfile.TemporaryDirectory() as scratch, progress() as advance:
        run = Pretraining(world_config, checkpoint or Path(scratch), seed, effort, workers)
        run.folder.mkdir(parents=True, exist_ok=True)
        pretrain(run, load_keras_on_jax if jax else load_keras_on_one_thread, advance)
        if not out:
            return

        from ..evaluation.reports.tables import score_table
        from ..models.starter import write_starter_weights
        from ..pretraining.build import build_starter
        from .convert import write_model

        built = build_starter(run, advance)
    write_model(built.model, built.differing, out)
    if weights:
        write_starter_weights(weights, built.networks, built.crf_prior)
    results.print(score_table(built.model.manifest, "Live, in simulated homes that it had not trained on"))
