"""`meanwhile recognize`"""

from datetime import tzinfo
from pathlib import Path

import click

from . import options


@click.command()
@click.option("--model", type=options.INPUT, show_default="the starter", help="A model from `learn` or `train`.")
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
@options.max_pause
@options.sure_sign
@options.output("--out", "The timeline to write, as CSV.", required=True)
@options.config
def recognize(
    model: Path | None,
    history: Path,
    entities: Path | None,
    time_zone: tzinfo,
    until: str | None,
    view: str,
    max_pause: dict[str, float],
    sure_sign: options.Signs,
    out: Path,
) -> None:
    """Replay a history, giving what Home Assistant would have shown."""
    from meanwhile.engine.core.csv_text import iso
    from meanwhile.engine.model.manifest import UserOverrides

    from ..data import recognition
    from ..data.input_detection import detect_inputs
    from ..io.entities import read_entities
    from ..io.history import read_history
    from ..io.output import write_timeline
    from ..io.table import FileError
    from ..io.times import TimeParser
    from .model_selection import load_starter, load_trained
    from .terminal import counted, listed, note, progress
    from .training_data import check_max_pauses, check_signs, note_hourly_means

    options.refuse_overwriting(out, model, history, entities)
    try:
        end = None if until is None else TimeParser(time_zone).parse(until)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'--until'") from error
    entity_infos = read_entities(entities)
    rows = read_history(history, time_zone)
    if end is not None and end < rows.start:
        raise FileError(history, None, f"the history begins at {iso(rows.start)}, after --until")
    note_hourly_means(rows)
    check_signs(sure_sign, rows, history)
    overrides = UserOverrides(
        {sign.activity: name for name, sign in sure_sign}, [sign for _, sign in sure_sign], max_pause
    )
    if model:
        loaded = load_trained(model, entity_infos, rows, history, overrides)
    else:
        loaded = load_starter(detect_inputs(rows, entity_infos)[0], history, overrides)
        if unused := sorted({*rows.entity_ids} - {*loaded.manifest.keys}):
            note(f"Left out, because the starter has no use for them: {listed(unused)}.")
    check_max_pauses(max_pause, [activity.id for activity in loaded.manifest.activities])

    unreadable: list[str] = []
    with progress() as advance:
        timelines = recognition.recognize(
            loaded,
            rows,
            time_zone,
            rows.end if end is None else end,
            settling=view == "settled",
            progress=lambda share: advance("Recognising", share),
            unreadable=lambda entity_id, state: unreadable.append(f"{entity_id} ({state!r})"),
        )
    if unreadable:
        note(f"Some states cannot be read, and were taken as unavailable: {listed(unreadable)}.")
    spans = timelines.settled if view == "settled" else timelines.live
    write_timeline(out, spans)
    note(f"Wrote {counted(len({span.episode for span in spans}), 'episode')} to {out}.")
