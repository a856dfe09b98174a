"""Learns adapters from a home's labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.arrays import sigmoid
from ..core.blas import single_threaded_blas
from ..core.periods import Periods, union
from ..core.times import DAY
from ..features.formulas import KNOWN_FEATURE
from ..features.windows import batches_of, past_window
from ..model.model_file import Model
from ..networks.adapter import HOURS, Adapter, adapter_inputs, clipped
from .adaptation import ActivityReport, Adaptation
from .descent import INPUT_SCALE, Examples, Recipe, fit, merged, outputs_of
from .labels import GroundTruth, Label
from .replayed_days import Checkpoint, ReplayedDay
from .thresholds import with_thresholds


@dataclass(frozen=True)
class Settings:
    review: Recipe = Recipe()
    correct: Recipe = Recipe(members=1, hidden=(48, 32), updates=300)
    pool: int = 16000
    base_weight: float = 0.5
    uniform: float = 0.3
    balance: float = 0.5
    rarity: float = 0.1
    undo: float = 0.85
    shown: float = 2.0
    unshown: float = 2.0


def learn(
    base: Model,
    labels: Sequence[Label],
    days: Sequence[int],
    load: Callable[[int], ReplayedDay | None],
    *,
    in_sample: bool = False,
    seed: int = 0,
    checkpoint: Checkpoint = lambda: None,
) -> Adaptation | None:
    with single_threaded_blas():
        return _learn(base, labels, days, load, in_sample, np.random.default_rng(seed), checkpoint, Settings())


def _learn(base: Model, labels: Any, days: Any, load: Any, in_sample: bool, rng: Any, checkpoint: Any, s: Any) -> Any:
    manifest = base.manifest
    parts = [(n, day.index.times, day.logits, day.recorded) for n in days if (day := load(n))]
    if not parts:
        return None
    recorded = union(part[3] for part in parts)
    starts = np.concatenate([np.maximum(part[1], part[0] * DAY) for part in parts])
    ends = np.concatenate([np.append(part[1][1:], (part[0] + 1) * DAY) for part in parts])
    logits = np.concatenate([part[2] for part in parts])
    seconds = recorded.seconds_between(starts, ends)
    duration = seconds.clip(max=1800) / 15
    w = 15 * np.minimum(duration, duration**0.7)
    truth = GroundTruth(labels, Periods([(0, 1e11)]) - recorded)
    acts = manifest.activities

    def share(periods: Periods, rows: Any = slice(None)) -> Any:
        return periods.seconds_between(starts[rows], ends[rows]) / seconds[rows].clip(1e-3)

    reviewed = [n for n, a in enumerate(acts) if truth.happened(a.id) & truth.reviewed(a.id)]
    explicit = {n: truth.denied(a.id) | (truth.happened(a.id) - truth.reviewed(a.id)) for n, a in enumerate(acts)}
    for n, a in enumerate(acts):
        if n not in reviewed and truth.reviewed(a.id):
            explicit[n] |= Periods(np.column_stack([starts, ends])[logits[:, 0, n] > 0]) & truth.reviewed(a.id)
    corrected = [n for n, one in explicit.items() if one]
    if not (reviewed or corrected):
        return None
    density = np.zeros((2, len(w)))
    lab = w * share(union(truth.known(acts[n].id) for n in reviewed))
    for n in reviewed:
        y = w * share(truth.happened(acts[n].id))
        density[0] += (1 - s.uniform) * y / y.sum() / len(reviewed) + s.uniform * lab / lab.sum() / len(reviewed)

    def correction_weights(n: int) -> Any:
        a = acts[n]
        happened, p = truth.happened(a.id), sigmoid(logits[:, 0, n].astype(np.float32))
        own, sizes = np.zeros(len(w)), []
        for one in [*(explicit[n] & happened), *(explicit[n] - happened)]:
            rows = slice(ends.searchsorted(one[0]), starts.searchsorted(one[1]))
            part = w[rows] * share(Periods([one]), rows)
            sizes.append(part.sum())
            own[rows] += part / max(part.sum(), 1e-3)
        free = w * (1 - share(explicit[n])).clip(0)
        shown = free * p
        anchor = shown / max(shown.sum(), np.mean(sizes)) * s.shown
        anchor += free * (1 - p) / max(np.mean(sizes), 60) * s.unshown * DAY / recorded.seconds
        return own, anchor, shown

    for n in corrected:
        own, _, shown = correction_weights(n)
        density[1] += 0.3 * own / own.sum() + 0.3 * shown / max(shown.sum(), 1e-9) + 0.4 * w / w.sum()
    density /= density.sum(1, keepdims=True).clip(1e-9)
    mix = density.sum(0) / density.sum()
    rows, counts = np.unique(
        np.cumsum(mix).searchsorted((np.arange(s.pool) + 0.5) / s.pool).clip(max=len(w) - 1), return_counts=True
    )
    stands_for = counts / mix[rows] / s.pool

    short = [f for f, one in enumerate(manifest.features.short_term) if one and f != KNOWN_FEATURE]
    columns = np.array([(f, c) for c in range(manifest.all_channels) for f in short])
    sources = [n for n, a in enumerate(acts) if base.knows(a.id) and not in_sample]
    blocks, first = [], 0
    for number, times, *_ in parts:
        index = load(number).index
        for steps in batches_of(rows[(rows >= first) & (rows < first + len(times))], index.channels):
            checkpoint()
            features = past_window(index, steps - first).features(manifest.features)
            values = adapter_inputs(features, columns, logits[steps][..., sources].astype(np.float32))
            blocks.append(np.rint(values * INPUT_SCALE).clip(-127, 127).astype(np.int8))
        first += len(times)
    inputs = np.concatenate(blocks)
    varying = np.ptp(inputs.astype(np.int16), axis=0) > 2
    varying[len(columns) :] = True
    inputs, columns = inputs[:, varying], columns[varying[: len(columns)]]
    top = manifest.all_channels
    groups = np.array([*columns[:, 1], *[top] * 4, *[top + 1] * 5, *[top] * HOURS, *[top + 2] * 2 * len(sources)])
    current, adapters, learned = logits[rows].astype(np.float32), [], {}
    source_ids = [acts[n].id for n in sources]

    def targets(n: int) -> Any:
        happened = truth.happened(acts[n].id)
        return np.stack([share(happened, rows), share(Periods(happened, bridge=acts[n].max_pause), rows)], 1)

    def run(recipe: Recipe, stage: int, outs: Any, offsets: Any, positive: Any, negative: Any, folds: Any) -> Any:
        flat = [one.reshape(len(rows), -1).astype(np.float32) for one in (offsets, positive, negative)]
        examples = Examples(inputs, groups, flat[0], flat[1], flat[2], density[stage, rows] * stands_for, folds)
        return fit(examples, recipe, rng, checkpoint)

    if reviewed:
        y = np.stack([targets(n) for n in reviewed], -1).clip(0, 1)
        known = np.stack([share(truth.known(acts[n].id), rows) for n in reviewed], -1)[:, None]
        shares = (y[:, 0] * (w[rows] * stands_for)[:, None]).sum(0) / lab.sum()
        over = (density[0, rows] / (lab[rows] / lab.sum()).clip(1e-12)).clip(1e-6)
        balance = shares.clip(2e-3) ** -s.balance
        weight = (over**-s.undo)[:, None, None] * balance / balance.mean() * np.array([[1], [0.3]])
        rare = np.minimum((1 / shares.clip(1e-9) - 1).clip(1) ** s.rarity, 4)
        weights = np.array([s.base_weight * base.knows(acts[n].id) for n in reviewed], np.float32)
        offsets = current[..., reviewed] * weights
        prior = np.where(weights > 0, 0, -3).astype(np.float32)
        folds = (starts[rows] // 1800 % 97 % s.review.members).astype(np.int64)
        members = run(
            s.review,
            0,
            reviewed,
            offsets * (not in_sample) + prior,
            weight * y * rare,
            weight * (known - y).clip(0),
            folds,
        )
        members[-1].bias[...] += np.tile(prior, 2)
        scales = np.tile(1 - weights * in_sample, 2)
        current[..., reviewed] = clipped(
            offsets + (outputs_of(members, inputs).mean(0) * scales).reshape(offsets.shape)
        )
        ids = [acts[n].id for n in reviewed]
        adapters.append(
            Adapter.of(columns, source_ids, dict(zip(ids, weights.tolist(), strict=True)), merged(members, scales))
        )
        for n in reviewed:
            learned[n] = with_thresholds(acts[n], float(np.median(np.diff(truth.happened(acts[n].id).array))))
        inputs[:, inputs.shape[1] - 2 * len(sources) :] = np.rint(
            current[..., sources].reshape(len(rows), -1) / 4 * INPUT_SCALE
        )
    if corrected:
        positive, negative = np.zeros((2, len(rows), 2, len(corrected)))
        for output, n in enumerate(corrected):
            own, anchor, _ = (one[rows, None] / density[1, rows, None].clip(1e-12) for one in correction_weights(n))
            y, p = (targets(n) / share(explicit[n], rows)[:, None].clip(1e-3)).clip(0, 1), sigmoid(current[..., n])
            positive[..., output] = (own * y + anchor * p) * [1, 0.3]
            negative[..., output] = (own * (1 - y) + anchor * (1 - p)) * [1, 0.3]
        members = run(s.correct, 1, corrected, current[..., corrected], positive, negative, np.full(len(rows), -1))
        layers = merged(members, np.ones(2 * len(corrected), np.float32))
        adapters.append(Adapter.of(columns, source_ids, {acts[n].id: 1.0 for n in corrected}, layers))
    reports = {
        a.id: ActivityReport(
            len(truth.happened(a.id)),
            len(truth.denied(a.id)),
            truth.reviewed(a.id).seconds / DAY,
            1,
            None,
            None,
            0,
            0,
            (),
        )
        for n, a in enumerate(acts)
        if n in {*reviewed, *corrected}
    }
    return Adaptation((*adapters,), (*learned.values(),), reports, (*truth.reviewed(),), len(parts))
