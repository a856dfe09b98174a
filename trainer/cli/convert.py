"""`meanwhile convert`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options

if TYPE_CHECKING:
    from meanwhile.engine.model.model_file import Model


@click.command()
@click.argument("checkpoint", type=click.Path(exists=True, file_okay=False, path_type=Path))
@options.output("--out", "The model to write, X.meanwhile.", required=True)
@options.config
def convert(checkpoint: Path, out: Path) -> None:
    """Make a model from what `train --checkpoint` kept."""
    from ..models.device import load_keras

    load_keras("cpu")

    from meanwhile.converter.convert import convert

    from ..training.adapting import adapted
    from ..training.checkpoint import load_checkpoint
    from .terminal import note

    trained, adaptation = load_checkpoint(checkpoint)
    note("Converting to TFLite.")
    base, differing = convert(trained.for_conversion())
    write_model(adapted(base, adaptation), differing, out)


def write_model(model: Model, differing: float, out: Path) -> None:
    from ..io.output import write_whole
    from .terminal import note

    write_whole(out, model.content)
    size = f"{len(model.content) / 1024:,.0f} KiB"
    note(f"Wrote {out} ({size}). Quantising changed a decision on {differing:.2%} of steps.")
