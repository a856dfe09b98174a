"""The `meanwhile` command."""

import io
import os
import sys
from typing import Any

import click

from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.version import VERSION

from .convert import convert
from .demo import demo
from .evaluate import evaluate
from .importing import import_data_set
from .learn import learn
from .recognize import recognize
from .retrain import retrain
from .starter import starter
from .train import train


class Commands(click.Group):
    """Turns an error that the user can fix into a one-line message."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MeanwhileError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("this machine has too little memory for that; try a shorter history") from error
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(cause) from error


@click.group(
    cls=Commands,
    commands=[demo, learn, train, convert, recognize, evaluate, import_data_set, retrain, starter],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="meanwhile")
def main() -> None:
    """Turns Home Assistant's sensor changes into what people are doing."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads would take the cores from TensorFlow
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
