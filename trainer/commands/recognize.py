"""`meanwhile recognize`"""

from datetime import tzinfo
from pathlib import Path

import click

from . import options


@click.command()
@click.option("--model", type=options.INPUT, required=True, help="A model from `train`.")
@options.history
@options.entities
@options.time_zone
@click.option("--until", metavar="TIME", show_default="the last row", help="Where the timeline ends.")
@click.option(
    "--view",
    type=click.Choice(["live", "settled"], case_sensitive=False),
    default="settled",
    help="Live is what the entities showed at the time; settled is revised with hindsight.",
)
@options.output("--out", "The timeline to write, as CSV.", required=True)
@options.config
def recognize(
    model: Path, history: Path, entities: Path | None, time_zone: tzinfo, until: str | None, view: str, out: Path
) -> None:
    """Replay a history, giving what Home Assistant would have shown."""
    from meanwhile.engine.errors import ModelError
    from meanwhile.engine.model_file import read_model

    from .. import recognition
    from ..files.entities import read_entities
    from ..files.history import read_history
    from ..files.output import write_timeline
    from ..files.table import FileError
    from ..files.times import Times, iso
    from .material import some
    from .terminal import counted, note, progress

    options.refuse_overwriting(out, model, history, entities)
    try:
        end = None if until is None else Times(time_zone).read(until)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'--until'") from error
    try:
        loaded = read_model(model)
    except ModelError as error:
        raise FileError(model, None, error) from error
    units = {entity_id: entity.unit for entity_id, entity in read_entities(entities).items()}
    rows = read_history(history, time_zone)
    if end is not None and end < rows.start:
        raise FileError(history, None, f"the history begins at {iso(rows.start)}, after --until")
    wanted = [source.entity_id for source in loaded.manifest.inputs]
    if missing := sorted({*wanted} - {*rows.entity_ids}):
        if len(missing) == len(wanted):
            raise FileError(history, None, f"it has none of the model's inputs, which are {some(missing)}")
        note(f"Not in the history, and so taken as unavailable: {some(missing)}.")

    with progress() as advance:
        timelines = recognition.recognize(
            loaded,
            rows,
            time_zone,
            rows.end if end is None else end,
            units=units,
            settling=view == "settled",
            progress=lambda share: advance("Recognising", share),
        )
    spans = timelines.settled if view == "settled" else timelines.live
    write_timeline(out, spans)
    note(f"Wrote {counted(len({span.episode for span in spans}), 'episode')} to {out}.")
