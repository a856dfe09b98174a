"""`meanwhile import`"""

from datetime import datetime, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options

if TYPE_CHECKING:
    from ..io.importers.data_set import DataSet

_MAX_LOCATIONS_LISTED = 3

out = click.option("--out", type=options.FOLDER, required=True, help="The folder for the three CSV files.")
activity_names = click.option("--activity-names", type=options.INPUT, help="Lines of a number and a name.")


@click.group("import")
def import_data_set() -> None:
    """Turn a public data set into history, labels and entities."""


@import_data_set.command()
@click.argument("files", nargs=-1, required=True, type=options.INPUT)
@activity_names
@options.time_zone
@out
@options.config
def casas(files: tuple[Path, ...], activity_names: Path | None, time_zone: tzinfo, out: Path) -> None:
    """CASAS event files of one home."""
    from ..io.importers.casas import read_casas

    _write(read_casas(files, activity_names, time_zone), out)


@import_data_set.command()
@click.argument("sensors", type=options.INPUT)
@click.argument("activities", type=options.INPUT)
@click.option("--sensor-names", type=options.INPUT, help="Lines of a number and a name.")
@activity_names
@options.time_zone
@out
@options.config
def kasteren(
    sensors: Path,
    activities: Path,
    sensor_names: Path | None,
    activity_names: Path | None,
    time_zone: tzinfo,
    out: Path,
) -> None:
    """One of van Kasteren's houses: its sensor file, then its activity file."""
    from ..io.importers.kasteren import read_kasteren

    _write(read_kasteren(sensors, activities, sensor_names, activity_names, time_zone), out)


@import_data_set.command()
@click.argument("days", nargs=-1, required=True, type=options.INPUT)
@click.option("--readme", type=options.INPUT, show_default="the one beside the days", help="It has the names.")
@click.option("--first-day", type=click.DateTime(["%Y-%m-%d"]), default="2012-07-02", help="ARAS gives no dates.")
@options.time_zone
@out
@options.config
def aras(days: tuple[Path, ...], readme: Path | None, first_day: datetime, time_zone: tzinfo, out: Path) -> None:
    """The DAY_n.txt files of one ARAS house."""
    from ..io.importers.aras import read_aras

    if not 1971 <= first_day.year <= 2100:
        raise click.BadParameter("give a day between 1971 and 2100", param_hint="'--first-day'")
    readme = readme or min(days[0].parent.glob("README*", case_sensitive=False), default=None)
    _write(read_aras(days, readme, first_day, time_zone), out)


def _write(data: DataSet, folder: Path) -> None:
    from .terminal import counted, note

    data.write(folder)
    names = sorted({label.activity for label in data.labels})
    activities = counted(len(names), "activity", "activities")
    note(
        f"Wrote {counted(len(data.times), 'event')} of {counted(len(data.entities), 'entity', 'entities')}, and "
        f"{counted(len(data.labels), 'label')} of {activities}, to {folder}."
    )
    if names:
        note(f"The activities are {', '.join(names)}.")
    for reason, locations in data.skipped.items():
        more = "; ..." if len(locations) > _MAX_LOCATIONS_LISTED else ""
        first = "; ".join(locations[:_MAX_LOCATIONS_LISTED])
        note(f"Could not use {counted(len(locations), 'line')}, {reason}: {first}{more}")
