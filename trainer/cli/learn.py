"""`meanwhile learn`"""

from collections.abc import Iterator
from datetime import tzinfo
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options

if TYPE_CHECKING:
    from meanwhile.engine.learning.adaptation import ActivityReport


@click.command()
@options.history
@click.option("--labels", type=options.INPUT, help="CSV: activity, start, end, and optionally happened.")
@options.entities
@options.time_zone
@click.option("--model", type=options.INPUT, show_default="the starter", help="The base model.")
@options.output("--out", "The model to write, X.meanwhile.", required=True)
@options.max_pause
@options.sure_sign
@options.seed
@options.config
def learn(
    history: Path,
    labels: Path | None,
    entities: Path | None,
    time_zone: tzinfo,
    model: Path | None,
    out: Path,
    max_pause: dict[str, float],
    sure_sign: options.Signs,
    seed: int,
) -> None:
    """Learn from labels in seconds, as Home Assistant does: fit an adapter to a base model."""
    from meanwhile.engine.model.manifest import UserOverrides

    from ..data.input_detection import detect_inputs
    from ..io.entities import read_entities
    from ..io.history import read_history
    from ..io.labels import no_labels, read_labels
    from ..io.output import write_whole
    from ..training.adapting import adapted, fit_adapter
    from .model_selection import load_starter, load_trained
    from .terminal import counted, listed, note, progress, results
    from .training_data import check_max_pauses, note_hourly_means, note_labels, note_left_out, with_sure_signs

    options.refuse_overwriting(out, history, labels, entities, model)
    entity_infos, rows = read_entities(entities), read_history(history, time_zone)
    inputs, left_out = detect_inputs(rows, entity_infos)
    keys = [source.key for source in inputs]
    given = (
        read_labels(labels, time_zone, rows, keys, for_training=False) if labels else no_labels(rows, time_zone, keys)
    )
    given = with_sure_signs(given, sure_sign, rows, history, reviewed_only=False)
    overrides = UserOverrides(given.names_with_examples, (), max_pause)
    base = (
        load_trained(model, entity_infos, rows, history, overrides)
        if model
        else load_starter(inputs, history, overrides)
    )
    check_max_pauses(max_pause, activities := [activity.id for activity in base.manifest.activities])
    note_hourly_means(rows)
    note_left_out([key for key in left_out if key not in base.manifest.keys])
    note_labels(given)
    if unknown := [key for key in given.names if given.truth.denied(key) and key not in activities]:
        note(f"Left out, because they are only denied and the model does not have them: {listed(unknown)}.")

    extended = base.with_extra_inputs(inputs)
    with progress() as advance:
        adaptation = fit_adapter(extended, rows, given, time_zone, advance, seed=seed)
    if not adaptation:
        write_whole(out, base.content)
        cause = "The labels leave nothing to learn" if given.rows else "There are no labels"
        note(f"{cause}, so {out} is the base model.")
        return
    write_whole(out, adapted(extended, adaptation).content)
    note(f"Wrote {out}, which learned from {counted(adaptation.days, 'day')} of history.")
    input_names = {source.key: source.name for source in extended.manifest.all_inputs}
    for activity in base.manifest.activities:
        if report := adaptation.reports.get(activity.id):
            results.print(f"{activity.name}: {' '.join(_sentences(report, input_names))}")


def _sentences(report: ActivityReport, input_names: dict[str, str]) -> Iterator[str]:
    from .terminal import counted

    days = round(report.reviewed_days, 1)
    evidence = [
        *[counted(report.examples, "example")] * bool(report.examples),
        *[counted(report.denials, "denial")] * bool(report.denials),
        *[f"{days:g} reviewed day{'s' * (days != 1)}"] * bool(days),
    ]
    yield f"learned from {' and '.join(evidence) or 'a short review'}."
    if days and report.trust < 1:
        yield f"{report.trust:.0%} of what the reviewed days taught is in use."
    if report.f1_before is not None and report.f1_after is not None:
        yield f"On held-out labels, F1 went from {report.f1_before:.0f} to {report.f1_after:.0f}."
    if report.added_s or report.removed_s:
        added, removed = (f"{round(seconds / 60, 1):g}" for seconds in (report.added_s, report.removed_s))
        yield f"That adds {added} and removes {removed} minutes a day."
    else:
        yield "That changes nothing in this history."
    if report.inputs:
        yield f"It rests most on {', '.join(input_names[key] or key for key in report.inputs)}."
