"""`meanwhile train`"""

from datetime import tzinfo
from pathlib import Path

import click

from . import options
from .convert import write_model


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
    """Fine-tune both networks on a home's reviewed days, and fit an adapter to them."""
    from ..evaluation.reports.tables import score_table
    from ..models.device import load_keras
    from .terminal import note, progress, results
    from .training_data import read_training_data

    options.refuse_overwriting(out, history, labels, entities)
    data = read_training_data(history, labels, entities, time_zone, max_pause, sure_sign)
    note(f"Training on {load_keras(device)}.")

    from ..training.checkpoint import save_checkpoint
    from ..training.pipeline import train_model
    from ..training.train import Options, activities_of

    training_options = Options(time_zone, seed, effort, max_pause)
    with progress() as advance:
        model, differing, outcome, adaptation = train_model(*data, training_options, advance)
    if checkpoint:
        save_checkpoint(checkpoint, outcome.model, adaptation)
    write_model(model, differing, out)
    fine_tuned = {activity.id for activity in activities_of(data.labels, training_options)}
    others = [activity for activity in model.manifest.activities if activity.id not in fine_tuned]
    learned = adaptation.reports if adaptation else {}
    if by_adapter := [activity.name for activity in others if activity.id in learned]:
        note(f"With no label on a reviewed day, these were learned by the adapter alone: {', '.join(by_adapter)}.")
    if unchanged := [one.name for one in others if one.id in model.manifest.outputs and one.id not in learned]:
        note(f"With no label on a reviewed day, these go on as in the starter: {', '.join(unchanged)}.")
    if model.manifest.scores:
        hours = (outcome.held_out - data.labels.gaps).seconds / 3600
        title = f"Live, on {hours:,.1f} hours that it had not trained on"
        caption = (
            "These scores are without the adapter. The model then learned from those hours too, and got its adapter."
        )
        results.print(score_table(model.manifest, title, caption))
