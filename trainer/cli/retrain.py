"""`meanwhile retrain`"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from . import options

if TYPE_CHECKING:
    from meanwhile.engine.model.model_file import Model

    from ..io.remote import Remote
    from ..training.train import Options
    from .training_data import TrainingData

TOKEN = "MEANWHILE_TOKEN"


def _parse_url(_context: click.Context, _option: click.Parameter, url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and not parts.username
    except ValueError:
        usable = False
    if not usable:
        raise click.BadParameter("write it like http://homeassistant.local:8123")
    return f"{parts.scheme}://{parts.netloc}"  # so that any page's address can be pasted


@click.command()
@click.option("--url", required=True, callback=_parse_url, help="Home Assistant's address.")
@click.option("--yes", is_flag=True, help="Install without asking where the models cannot be compared.")
@options.effort
@options.seed
@options.device
@options.config
def retrain(url: str, yes: bool, effort: float, seed: int, device: str) -> None:
    """Fetch the journal and labels from Home Assistant, train, and install the model if it is better.

    It takes an administrator's long-lived access token, from MEANWHILE_TOKEN or a prompt.
    """
    from zoneinfo import ZoneInfo

    import yaml

    from meanwhile.engine.core.activities import REVIEWED
    from meanwhile.engine.core.errors import MeanwhileError

    from ..io.label_rows import read_label_rows
    from ..io.remote import Remote
    from ..models.device import load_keras
    from .terminal import note, progress
    from .training_data import read_training_data

    remote = Remote(url, _token())
    running = _running_model(remote)
    with tempfile.TemporaryDirectory(prefix="meanwhile-") as name:
        folder = Path(name)
        with progress() as advance:
            remote.fetch(folder, lambda share: advance("Fetching the journal", share))
        settings = yaml.safe_load((folder / "settings.yaml").read_bytes())
        zone = ZoneInfo(settings["time_zone"])
        history, labels, entities = (folder / f"{kind}.csv" for kind in ("history", "labels", "entities"))
        rows = read_label_rows(labels, zone, typed=False).labels
        if all(row.happened and row.activity != REVIEWED for row in rows):
            raise MeanwhileError(
                "no day is reviewed yet; in Meanwhile's panel, correct a day and press 'This day is right'"
            )
        data = read_training_data(history, labels, entities, zone, typed=False)
    note(f"Training on {load_keras(device)}.")

    from ..training.pipeline import train_model
    from ..training.train import Options

    training_options = Options(
        zone, seed, effort, {key: 60 * minutes for key, minutes in settings["max_pause"].items()}
    )
    if not _should_install(data, running, training_options, yes=yes):
        note("The running model stays.")
        return
    with progress() as advance:
        result = train_model(*data, training_options, lambda stage, share: advance(f"On all days: {stage}", share))
    remote.install(result.model.content)
    note("The new model is running. The panel's Model page can bring back the earlier one.")


def _token() -> str:
    if not (os.environ.get(TOKEN) or sys.stdin.isatty()):
        raise click.UsageError(
            f"set {TOKEN} to a long-lived access token, which you make on your profile's Security tab"
        )
    token = str(os.environ.get(TOKEN) or click.prompt("Long-lived access token", hide_input=True, err=True)).strip()
    if not (token.isascii() and token.isprintable()):
        raise click.UsageError("the token has characters that no token has; copy it again")
    return token


def _running_model(remote: Remote) -> Model:
    """Download the running model. Its format shows, before any training, whether the device can read a new model."""
    from meanwhile.engine.core.errors import MeanwhileError, NewerModelError
    from meanwhile.engine.model import model_file

    content = remote.running_model()
    try:
        remote_format = model_file.format_of(content)
    except NewerModelError as error:
        raise MeanwhileError(f"this command is older than Meanwhile in Home Assistant: {error} here") from error
    if remote_format < model_file.FORMAT:
        raise MeanwhileError(
            "Meanwhile in Home Assistant is too old to read this command's models; "
            f"update it to {model_file.FIRST_READ_BY} or later"
        )
    return model_file.parse_model(content)


def _should_install(data: TrainingData, running: Model, training_options: Options, *, yes: bool) -> bool:
    """Compare a new model with the running one. Where the comparison is incomplete, ask the user."""
    from ..evaluation.comparison import FEWEST_DAYS, compare, days_to_compare
    from ..evaluation.reports.tables import comparison_table
    from ..training.train import NothingToLearnError, activities_of
    from .terminal import listed, note, progress, results

    labels, caveats = data.labels, list[str]()
    trained_ids = {activity.id for activity in activities_of(labels, training_options)}
    if new := [name for key, name in labels.names.items() if key in trained_ids and not running.knows(key)]:
        caveats.append(f"The running model does not know {listed(new)}, so the two cannot be compared on that.")
    comparison = None
    if days := days_to_compare(labels, running):
        # The compared days may hold every label, which leaves nothing to train the new model on.
        with progress() as advance, suppress(NothingToLearnError):
            comparison = compare(*data, running, days, training_options, advance)
    if comparison:
        results.print(comparison_table(comparison.running, comparison.new, labels.name_of, len(days)))
        before, after = comparison.points
        verdict = "better" if comparison.new_is_better else "no better"
        note(f"The new model is {verdict}: {before:.1f} → {after:.1f} points, from F1 and false starts.")
        if not caveats:
            return comparison.new_is_better
    else:
        caveats.append(
            f"There are too few days to compare: it takes {FEWEST_DAYS} reviewed days, "
            "and one that the running model has not trained on."
        )
    note(" ".join(caveats))
    if not (yes or sys.stdin.isatty()):
        raise click.ClickException("nothing was installed; give --yes to install all the same")
    return yes or click.confirm("Train on all days and install?", err=True)
