"""`meanwhile train`"""

from datetime import tzinfo
from pathlib import Path

import click

from . import options
from .convert import convert_and_write


@click.command()
@options.history
@options.labels
@options.entities
@options.time_zone
@options.output("--out", "The model to write, X.meanwhile.", required=True)
@click.option("--checkpoint", type=options.FOLDER, help="A folder in which to keep the networks, for `convert`.")
@options.max_pause
@options.sure_sign
@options.effort
@options.seed
@options.device
@options.config
def train(
    history: Path,
    labels: Path,
    entities: Path | None,
    time_zone: tzinfo,
    out: Path,
    checkpoint: Path | None,
    max_pause: dict[str, float],
    sure_sign: options.Signs,
    effort: float,
    seed: int,
    device: str,
) -> None:
    """Train both models on a home's history and labels."""
    from ..evaluation.reports.tables import score_table
    from ..models.device import load_keras
    from .terminal import note, progress, results
    from .training_data import read_training_data

    options.refuse_overwriting(out, history, labels, entities)
    data = read_training_data(history, labels, entities, time_zone, max_pause, sure_sign)
    note(f"Training on {load_keras(device)}.")

    from ..training import train
    from ..training.checkpoint import save_checkpoint

    with progress() as advance:
        outcome = train.train(*data, train.Options(time_zone, seed, effort, max_pause), advance)
    trained = outcome.model
    if checkpoint:
        save_checkpoint(checkpoint, trained)
    convert_and_write(trained.for_conversion(), out)
    kept = [activity.name for activity in trained.manifest.activities[trained.outputs :]]
    if vetoed := kept[: trained.vetoes]:
        note(f"These go on as in the starter, but were taught to stay off where it was wrong: {', '.join(vetoed)}.")
    if unchanged := kept[trained.vetoes :]:
        note(f"With no label on a reviewed day, these go on as in the starter: {', '.join(unchanged)}.")
    if trained.manifest.scores:
        hours = (outcome.held_out - data.labels.gaps).seconds / 3600
        title = f"Live, on {hours:,.1f} hours that it had not trained on"
        results.print(score_table(trained.manifest, title, "The model then went on to learn from those hours too."))
