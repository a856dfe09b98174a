"""`meanwhile convert`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options

if TYPE_CHECKING:
    from meanwhile.converter.convert import Trained
    from meanwhile.engine.model.model_file import Model


@click.command()
@click.argument("checkpoint", type=click.Path(exists=True, file_okay=False, path_type=Path))
@options.output("--out", "The model to write, X.meanwhile.", required=True)
@options.config
def convert(checkpoint: Path, out: Path) -> None:
    """Make a model from what `train --checkpoint` kept."""
    from ..models.device import load_keras

    load_keras("cpu")

    from ..training.checkpoint import load_checkpoint

    convert_and_write(load_checkpoint(checkpoint).for_conversion(), out)


def convert_and_write(trained: "Trained", out: Path) -> None:
    from meanwhile.converter.convert import convert

    from .terminal import note

    note("Converting to TFLite.")
    write_model(*convert(trained), out)


def write_model(model: "Model", differing: float, out: Path) -> None:
    from ..io.output import write_whole
    from .terminal import note

    write_whole(out, model.content)
    size = f"{len(model.content) / 1024:,.0f} KiB"
    note(f"Wrote {out} ({size}). Quantising changed a decision on {differing:.2%} of steps.")
