"""`meanwhile starter`"""

import tempfile
from pathlib import Path

import click

from . import options


@click.command()
@options.output("--out", "The starter to write, X.meanwhile.", required=True)
@options.output("--weights", "Where to write the weights that `train` starts from, X.npz.")
@click.option("--world", type=options.INPUT, help="A YAML file whose keys replace those of the simulator's own.")
@click.option("--checkpoint", type=options.FOLDER, help="A folder that keeps each network, so that a run can go on.")
@click.option(
    "--effort",
    type=click.FloatRange(0.001, 100),
    default=1.0,
    callback=options.refuse_nan,
    help="Train this many times as long.",
)
@options.seed
@options.config
def starter(
    out: Path, weights: Path | None, world: Path | None, checkpoint: Path | None, effort: float, seed: int
) -> None:
    """Make the ready-made model anew, from simulated homes. It takes about 40 minutes on two cores."""
    from ..models.device import load_keras
    from ..simulator.world import read_world

    options.refuse_overwriting(out, world)
    world_config = read_world(world)
    load_keras("cpu")

    from ..evaluation.reports.tables import score_table
    from ..models.starter import write_starter_weights
    from ..pretraining.build import build_starter
    from .convert import write_model
    from .terminal import progress, results

    with tempfile.TemporaryDirectory() as scratch, progress() as advance:
        (folder := checkpoint or Path(scratch)).mkdir(parents=True, exist_ok=True)
        built = build_starter(world_config, seed, effort, folder, advance)
    write_model(built.model, built.differing, out)
    if weights:
        write_starter_weights(weights, built.networks, built.crf_prior)
    results.print(score_table(built.model.manifest, "Live, in simulated homes that it had not trained on"))
