"""`meanwhile demo`"""

import contextlib
import signal
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .train import train

if TYPE_CHECKING:
    from ..simulator.demo import Demo

_FIRST_DAY = datetime(2027, 1, 4, tzinfo=UTC).timestamp()
_DAYS = 21
_EFFORT = 0.5
_BEFORE_DINNER, _AFTER_DINNER = 30 * 60, 150 * 60
_FILES = "history.csv", "labels.csv", "entities.csv", "model.meanwhile", "timeline.html"


@click.command()
@click.option("--out", type=options.FOLDER, default="meanwhile-demo", help="The folder for the demo's files.")
@click.option("--serve", is_flag=True, help="Then play the evening into a real Home Assistant on this machine.")
@click.option("--port", type=click.IntRange(1, 65535), default=8124, help="Where --serve listens, on loopback only.")
@options.seed
@options.device
@options.config
@click.pass_context
def demo(context: click.Context, out: Path, serve: bool, port: int, seed: int, device: str) -> None:
    """Simulate a household, train on it, and recognise an unseen evening."""
    from ..demo_server.server import check_can_serve
    from ..simulator.demo import demo_household
    from .terminal import note

    if serve:
        check_can_serve(port)
    _claim_folder(out)
    history, labels, entities, model, page = (out / name for name in _FILES)
    note(f"Simulating {_DAYS} days in a flat with two residents. The last has no labels.")
    household = demo_household(_FIRST_DAY, _DAYS, seed)
    household.write(out)
    files = {"history": history, "labels": labels, "entities": entities, "out": model}
    context.invoke(train, **files, time_zone=UTC, max_pause={}, sure_sign=[], effort=_EFFORT, seed=seed, device=device)
    _show_evening(household, history, model, page)
    if serve:
        from ..demo_server import play

        note("Starting Home Assistant.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that Home Assistant is stopped too
        with contextlib.suppress(KeyboardInterrupt):
            play.serve(household, model, port, note)


def _claim_folder(folder: Path) -> None:
    """Refuse to overwrite files that the demo did not write, because users give their own files the same names."""
    marker = folder / ".meanwhile-demo"
    if not marker.exists() and (taken := [name for name in _FILES if (folder / name).exists()]):
        raise click.UsageError(f"the demo would overwrite {folder / taken[0]}; choose another folder with --out")
    folder.mkdir(parents=True, exist_ok=True)
    marker.touch()


def _show_evening(household: Demo, history: Path, model_path: Path, page: Path) -> None:
    from meanwhile.engine.model.model_file import read_model
    from meanwhile.engine.replay import WARM_UP_S

    from ..data.recognition import recognize
    from ..evaluation.reports.pages import lanes_by_day, render
    from ..io.history import read_history
    from ..io.output import write_whole
    from .terminal import results

    model, evening = (
        read_model(model_path),
        (household.last_dinner - _BEFORE_DINNER, household.last_dinner + _AFTER_DINNER),
    )
    timelines = recognize(model, read_history(history, UTC).since(evening[0] - WARM_UP_S), UTC, household.end)
    truth = household.truth(evening)
    max_pauses = {
        activity.id: activity.max_pause for activity in model.manifest.activities if activity.id in truth.names
    }
    (lanes,) = lanes_by_day(truth, max_pauses, timelines._asdict(), UTC)
    write_whole(page, render("demo.html", lanes=lanes))
    results.print("\nThe last evening, which it had not seen (█ active, ░ paused):\n")
    results.print(lanes.in_terminal(results.width))
    results.print(f"\nAs a page: {page.resolve().as_uri()}", soft_wrap=True)
