"""Options that several commands take."""

import math
import os
import re
from collections.abc import Callable, Sequence
from datetime import tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .config import read_config

if TYPE_CHECKING:
    from meanwhile.engine.inputs.sure_signs import SureSign

Signs = Sequence[tuple[str, "SureSign"]]

INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
_MAX_PAUSE_MINUTES = 1440


def _parse_zone(_context: click.Context, _option: click.Parameter, name: str | None) -> tzinfo:
    from zoneinfo import ZoneInfo, available_timezones

    from tzlocal import get_localzone

    try:
        if name is None:
            return get_localzone()
        spellings = {} if name == "UTC" else {known.casefold(): known for known in available_timezones()}
        return ZoneInfo(spellings.get(name.strip().casefold(), name))
    except (LookupError, ValueError, OSError) as error:
        fault = f"'{name}' is not a time zone" if name is not None else "this machine's time zone is not known"
        raise click.BadParameter(f"{fault}; give one like Europe/Amsterdam") from error


def _parse_max_pauses(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> dict[str, float]:
    from meanwhile.engine.core.activities import id_for

    pauses = {}
    for text in values:
        activity, _, minutes = text.partition("=")
        try:
            pauses[id_for(activity)] = 60 * float(minutes)
        except ValueError:
            pauses[id_for(activity)] = math.nan
        if not 0 <= pauses[id_for(activity)] <= 60 * _MAX_PAUSE_MINUTES:
            raise click.BadParameter(f"write '{text}' like cooking=10, with 0 to {_MAX_PAUSE_MINUTES} minutes")
    return pauses


def _parse_signs(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> Signs:
    """Return (the activity's display name, sure sign) pairs."""
    from meanwhile.engine.core.activities import check_id, id_for, name_as_typed
    from meanwhile.engine.inputs.sure_signs import SureSign, default_longest

    signs = []
    for text in values:
        if not (parts := re.fullmatch(r"\s*(\w+\.\w+)\s+is\s+(\S.*?)\s*=\s*([^=]+?)\s*", text, re.IGNORECASE)):
            raise click.BadParameter(f"write '{text}' like 'sensor.phone_state is offhook=phone_call'")
        entity_id, state, name = parts.groups()
        check_id(activity := id_for(name))
        signs.append(
            (name_as_typed(name), SureSign(entity_id.lower(), state.lower(), activity, default_longest(activity)))
        )
    return signs


def refuse_nan(_context: click.Context, _option: click.Parameter, number: float) -> float:
    """click's ranges accept NaN."""
    if math.isnan(number):
        raise click.BadParameter("it is not a number")
    return number


def _check_writable(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    """Check the folder first, so that minutes of work do not end in a failed write."""
    if path and not path.exists() and not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise click.BadParameter(f"{path.parent} is not a folder that can be written to")
    return path


def output(name: str, description: str, *declarations: str, **settings: Any) -> Callable[[Any], Any]:
    kind = click.Path(dir_okay=False, writable=True, path_type=Path)
    return click.option(name, *declarations, type=kind, callback=_check_writable, help=description, **settings)


def refuse_overwriting(out: Path | None, *inputs: Path | None) -> None:
    if out and out.exists() and any(path and out.samefile(path) for path in inputs):
        raise click.UsageError(f"{out} is also an input, and would be overwritten")


config = click.option(
    "--config", type=INPUT, is_eager=True, expose_value=False, callback=read_config, help="A YAML file of options."
)
history = click.option("--history", type=INPUT, required=True, help="CSV: entity_id, state, last_changed.")
labels = click.option("--labels", type=INPUT, required=True, help="CSV: activity, start, end.")
entities = click.option("--entities", type=INPUT, help="CSV: entity_id, name, area, device_class, unit.")
time_zone = click.option(
    "--time-zone", callback=_parse_zone, show_default="this machine's", help="The home's, such as Europe/Amsterdam."
)
seed = click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, help="The same seed gives the same model.")
device = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "gpu"], case_sensitive=False),
    default="auto",
    help="Where to train. Auto takes a GPU if there is one.",
)
effort = click.option(
    "--effort",
    type=click.FloatRange(0.1, 100),
    callback=refuse_nan,
    default=1.0,
    help="Train this many times as long as usual.",
)
max_pause = click.option(
    "--max-pause",
    multiple=True,
    callback=_parse_max_pauses,
    metavar="ACTIVITY=MINUTES",
    show_default="15, but 0 for away and toileting",
    help="The longest pause of an activity. Can be repeated.",
)
sure_sign = click.option(
    "--sure-sign",
    multiple=True,
    callback=_parse_signs,
    metavar="'ENTITY is STATE=ACTIVITY'",
    help="A state that always means an activity. Can be repeated.",
)
