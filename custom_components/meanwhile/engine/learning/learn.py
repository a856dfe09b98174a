"""Learns a home's adapters: one from the reviewed days, and on top those from single corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..core.activities import Activity
from ..core.arrays import Floats
from ..core.blas import single_threaded_blas
from ..core.periods import ALL_TIME, Periods
from ..core.times import DAY
from ..model.model_file import Model
from ..networks.adapter import Adapter, encode_layers
from .adaptation import ActivityReport, Adaptation
from .fitting.corrections import CorrectionStage, corrections_of
from .fitting.pool import Pool
from .fitting.replayed_steps import LoadDay, ReplayedSteps
from .fitting.reporting import changed_seconds, inputs_behind
from .fitting.reviews import Check, ReviewStage
from .fitting.stage import Fitted, normalised
from .labels import GroundTruth, Label
from .replayed_days import Checkpoint
from .thresholds import blended, with_thresholds

_FEWEST_SCORED_EXAMPLES = 8  # with fewer, the held-out score says more about the holding out
_LEAST_EXPLAINED_S = 60  # a day; a smaller change rests on nothing in particular


def learn(
    base: Model,
    labels: Sequence[Label],
    days: Sequence[int],
    load: LoadDay,
    *,
    in_sample: bool = False,
    seed: int = 0,
    checkpoint: Checkpoint = lambda: None,
) -> Adaptation | None:
    """Return None if the labels give no reason to change the base model. The same arguments give the same result.

    `load` is called up to three times for each of the UTC `days`, so that only one is in memory at a time.
    `in_sample` says that the base model was trained on these labels.
    """
    replayed, activities = ReplayedSteps(days, load), base.manifest.activities
    if not replayed.days:
        return None
    truth = GroundTruth(labels, ALL_TIME - replayed.recorded)
    reviews = ReviewStage(base, replayed, truth, in_sample=in_sample)
    corrected = corrections_of(base, replayed, truth, reviews.outputs)
    if not (reviews.outputs or corrected):
        return None
    groups = ([one for one in corrected if one.has_base is has_base] for has_base in (True, False))
    corrections = [CorrectionStage(replayed, group) for group in groups if group]
    labelled = [periods for activity in activities if (periods := truth.happened(activity.id))]
    labelled += [one.denied for one in corrected if one.denied]
    sources = [n for n, activity in enumerate(activities) if base.knows(activity.id) and not in_sample]
    density = 2 * normalised(reviews.density) + sum(stage.density for stage in corrections)
    rng, stages, checks = np.random.default_rng(seed), list[Fitted](), dict[int, Check]()
    with single_threaded_blas():
        pool = Pool(replayed, base.manifest, density, labelled, sources, checkpoint)
        before = logits = replayed.logits[pool.steps].astype(np.float32)
        if reviews.outputs:
            fitted, checks = reviews.fit(pool, logits, rng, checkpoint)
            stages.append(fitted)
            pool.use_logits(logits := fitted.applied_to(logits))
        for stage in corrections:
            stages.append(stage.fit(pool, logits, rng, checkpoint))
            pool.use_logits(logits := stages[-1].applied_to(logits))
        reports = _reports(base, pool, truth, stages, checks, (before[:, 0], logits[:, 0]))
        adapters = [_adapter(stage, pool, activities) for stage in stages]
        if in_sample and reviews.outputs:  # only a workstation has the time for this
            pool = Pool(replayed, base.manifest, density, labelled, sources, checkpoint, hindsight=True)
            adapters.insert(0, _adapter(reviews.fit(pool, before, rng, checkpoint)[0], pool, activities))
    return Adaptation(
        adapters=(*adapters,),
        activities=tuple(
            _with_settings(base, activity, truth.happened(activity.id), checks.get(number), reports[activity.id])
            for number, activity in enumerate(activities)
            if activity.id in reports
        ),
        reports=reports,
        taught=tuple(truth.reviewed()),
        days=len(replayed.days),
    )


def _adapter(stage: Fitted, pool: Pool, activities: Sequence[Activity]) -> Adapter:
    return Adapter(
        columns=tuple((feature, channel) for feature, channel in pool.columns.tolist()),
        sources=tuple(activities[number].id for number in pool.sources),
        base_weights={activities[n].id: one for n, one in zip(stage.outputs, stage.base_weights.tolist(), strict=True)},
        hidden=tuple(len(layer.bias) for layer in stage.layers[:-1]),
        weights=encode_layers(stage.layers),
        hindsight=pool.hindsight,
    )


def _with_settings(
    base: Model, activity: Activity, happened: Periods, check: Check | None, report: ActivityReport
) -> Activity:
    """Corrections alone leave a known activity's thresholds, because they are no fair sample of its stretches."""
    if is_new := not base.knows(activity.id):
        area_of = {source.key: source.area for source in base.manifest.all_inputs}
        areas = dict.fromkeys(area_of[key] for key in report.inputs if area_of[key])
        activity = replace(activity, areas=(*areas,))
    if not (is_new or (check and check.trust)):
        return activity
    taught = with_thresholds(activity, happened.usual_length, check.after if check else None)
    return taught if is_new else blended(activity, taught, len(happened))


def _reports(
    base: Model,
    pool: Pool,
    truth: GroundTruth,
    stages: Sequence[Fitted],
    checks: Mapping[int, Check],
    logits: tuple[Floats, Floats],
) -> dict[str, ActivityReport]:
    manifest, reports = base.manifest, {}
    added, removed = np.array(changed_seconds(pool, *logits)) * DAY / pool.recorded_s
    inputs = inputs_behind(manifest, pool, stages, *logits)
    for number in sorted({number for stage in stages for number in stage.outputs}):
        key, check = manifest.activities[number].id, checks.get(number)
        scored = check if len(truth.happened(key) & truth.reviewed(key)) >= _FEWEST_SCORED_EXAMPLES else None
        explained = added[number] + removed[number] >= _LEAST_EXPLAINED_S
        reports[key] = ActivityReport(
            examples=len(truth.happened(key)),
            denials=len(truth.denied(key)),
            reviewed_days=truth.reviewed(key).seconds / DAY,
            trust=check.trust if check else 1,
            f1_before=round(100 * scored.before, 1) if scored else None,
            f1_after=round(100 * scored.after, 1) if scored else None,
            added_s=round(added[number]),
            removed_s=round(removed[number]),
            inputs=tuple(manifest.all_inputs[position].key for position in inputs[number] if explained),
        )
    return reports
