"""The two papers' comparisons, on homes of your own: python benchmarks/papers.py FOLDER...

A folder holds history.csv, labels.csv and entities.csv. The networks start blank and run in Keras, unconverted, so
that all are treated alike; `meanwhile evaluate` scores the converted product.
"""

import argparse
import time
from collections import defaultdict
from dataclasses import replace
from datetime import UTC
from itertools import repeat
from pathlib import Path

import keras
import numpy as np
from rivals import HiddenMarkov, OneStream

from meanwhile.engine.core.arrays import sigmoid
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.decoding.episodes import Episodes
from meanwhile.engine.decoding.smoother import BLOCK, FINAL_AFTER, decode
from meanwhile.engine.decoding.timeline import spans_of
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.streams import Streams
from meanwhile.engine.features.windows import BIDIRECTIONAL_CONTEXT_FEATURES, bidirectional_features, past_window
from meanwhile.engine.networks.bilstm import BiLstmOutput, overlap_add, overlapping_windows
from meanwhile.engine.networks.crf import infer
from meanwhile.engine.networks.crf_features import factor_graph
from meanwhile.trainer.cli.training_data import read_training_data
from meanwhile.trainer.data.batches import Batches, WindowSampler
from meanwhile.trainer.data.dataset import Dataset, step_log_of
from meanwhile.trainer.data.hparams import BEFORE_HELD_OUT, LIVE, SETTLED
from meanwhile.trainer.data.layout import layout_of
from meanwhile.trainer.evaluation.cross_validation import blocks_of, within
from meanwhile.trainer.evaluation.metrics import metrics_of
from meanwhile.trainer.models.bilstm import BiLSTM
from meanwhile.trainer.models.sync_lstm import Carried, SyncLSTM
from meanwhile.trainer.training.crf_fitting import Example, fit_crf
from meanwhile.trainer.training.fitting import Fitting
from meanwhile.trainer.training.held_out import chains_of, hold_out
from meanwhile.trainer.training.train import Options, activities_of

SETTINGS = FeatureSettings()
AT_ONCE = 256


class Fold:
    """Each method gives, for the fold's steps, the chances of being active and of being under way."""

    def __init__(self, replay, labels, inputs, block):
        taught = labels.on([day for day in labels.days if day not in block])
        self.replay, self.streams, self.activities = replay, Streams(inputs), activities_of(taught, Options(UTC))
        self.first, self.held, self.all = (
            Dataset(replay, taught, self.activities, days) for days in (*hold_out(taught.days), Periods(taught.days))
        )
        self.steps = np.arange(*replay.times.searchsorted([block[0][0] - FINAL_AFTER, block[-1][1] + FINAL_AFTER]))
        self.layout = layout_of(self.streams, own_terms=True)
        self.sizes = self.layout, SETTINGS.width, len(self.activities)
        self.dice = np.random.default_rng(0)

    def fit(self, fitting, lessons, recipe, share=1.0):
        batches = Batches(
            repeat(WindowSampler(lessons, self.layout, recipe, np.ones(len(self.activities)))), recipe, self.dice
        )
        list(
            fitting.run(
                batches.live(len(self.streams.areas)) if recipe is LIVE else batches.settled(),
                round(share * recipe.updates),
            )
        )

    def sync_lstm(self):
        network = SyncLSTM(*self.sizes, LIVE.units, LIVE.dropout)
        self.fit(Fitting(Carried(network, len(self.streams.areas), LIVE.windows), LIVE), self.all, LIVE)
        channels, moments = past_window(self.replay, self.steps).features(SETTINGS)
        blank = [np.zeros((len(self.streams.areas), LIVE.units), "f")] * 4
        return sigmoid(
            np.reshape(
                network.windows(channels.T, moments[None, None], self.layout, blank)[0], (len(self.steps), 2, -1)
            )
        )

    def trailing(self, kind):
        """As in the papers, a window that ends at each step. So even the BiLSTM sees only the past."""
        network = OneStream(kind, *self.sizes, LIVE)
        self.fit(Fitting(network, LIVE), self.all, LIVE)
        logits = []
        for ends in np.array_split(self.steps, len(self.steps) // AT_ONCE + 1):
            windows = (ends[:, None] + np.arange(1 - LIVE.steps, 1)).clip(0)
            channels, moments = past_window(self.replay, windows.ravel()).features(SETTINGS)
            inputs = channels.T, moments.reshape(1, *windows.shape, -1), *self.layout
            logits.append(network.predict_on_batch(inputs)[0, :, -1])
        return sigmoid(np.concatenate(logits).reshape(len(self.steps), 2, -1))

    def hindsight_features(self, steps):
        horizon = self.replay.times[steps] // BLOCK * BLOCK + FINAL_AFTER
        return bidirectional_features(self.replay, steps, horizon)

    def windowed(self, network):
        """The fields of the held-out days, as the network saw them before it learned from them, and of the fold."""

        def read(steps):
            windows = overlapping_windows(len(steps))
            channels, moments = self.hindsight_features(steps[windows.T.ravel()])
            codes = network.codes((channels.T, moments.reshape(1, *windows.T.shape, -1), *self.layout))
            logits, codes = (overlap_add(np.swapaxes(part, 0, 1), windows) for part in (network.out(codes), codes))
            return BiLstmOutput(logits.reshape(len(steps), 2, -1), codes)

        fitting = Fitting(network, SETTLED)
        self.fit(fitting, self.first, SETTLED, BEFORE_HELD_OUT)
        examples = self.examples(read)
        self.fit(fitting, self.all, SETTLED, 1 - BEFORE_HELD_OUT)
        return examples, self.field(read, self.steps)

    def markov(self):
        def flat(steps):
            channels, moments = self.hindsight_features(steps)
            return np.concatenate([channels.swapaxes(0, 1).reshape(len(steps), -1), moments], axis=1)

        def reader(lessons):
            taught = np.flatnonzero(lessons.weights)
            model = HiddenMarkov(flat(taught), lessons, taught)
            return lambda steps: BiLstmOutput(np.stack([model.logits(flat(steps))] * 2, 1), flat(steps))

        return self.examples(reader(self.first)), self.field(reader(self.all), self.steps)

    def field(self, read, steps):
        """The one network stands in for the live one too, so that no rival is helped by the sync-LSTM."""
        hindsight = read(steps)
        return factor_graph(self.replay.contexts[steps], hindsight.logits, hindsight, self.activities)

    def examples(self, read):
        return [Example(self.field(read, steps), states) for steps, states in chains_of(self.held)]

    def through_crf(self, examples, field, *, skips=True):
        def edges(field):
            return field if skips else replace(field, skips=field.skips[:0], skip_ends=field.skip_ends[:0])

        weights = fit_crf([replace(example, field=edges(example.field)) for example in examples])
        return np.stack(decode(self.replay.times[self.steps], infer(edges(field), weights).nodes, self.activities), 1)

    def spans(self, chances):
        episodes, times = Episodes(self.activities, lambda _: None), self.replay.times[self.steps].tolist()
        for moment, pair in zip(times, chances.tolist(), strict=True):
            episodes.observe(moment, *pair)
        return spans_of(episodes.take_events(), times[-1] + FINAL_AFTER)


def methods(fold):
    """Each method's name, its chances, and the seconds that it took to train and recognise."""

    def timed(work, *arguments, **options):
        keras.utils.set_random_seed(0)
        began = time.perf_counter()
        return work(*arguments, **options), time.perf_counter() - began

    yield "sync-LSTM", *timed(fold.sync_lstm)
    for name in ("CNN", "LSTM", "BiLSTM"):
        yield name, *timed(fold.trailing, name.lower())
    layout, width, activities = fold.sizes
    one_way = (
        "lstm",
        layout,
        2 * width,
        activities,
        replace(SETTLED, units=2 * SETTLED.units),
        BIDIRECTIONAL_CONTEXT_FEATURES,
    )
    for name, work in {
        "BiLSTM": lambda: fold.windowed(BiLSTM(*fold.sizes, SETTLED.units, SETTLED.dropout)),
        "LSTM": lambda: fold.windowed(OneStream(*one_way)),
        "HMM": fold.markov,
    }.items():
        fields, seconds = timed(work)
        for crf in ("SCCRF", "CRF") if name == "BiLSTM" else ("SCCRF",):
            chances, more = timed(fold.through_crf, *fields, skips=crf == "SCCRF")
            yield f"{name}-{crf}", chances, seconds + more


def compare(folder, folds):
    history, labels, inputs = read_training_data(
        *(folder / f"{name}.csv" for name in ("history", "labels", "entities")), UTC
    )
    replay = step_log_of(history, inputs, SETTINGS, UTC, labels.days[-1][1] + FINAL_AFTER).indexed()
    spans, seconds = defaultdict(list), defaultdict(float)
    for block in blocks_of(labels.days, folds):
        fold = Fold(replay, labels, inputs, block)
        for name, chances, took in methods(fold):
            spans[name] += within(fold.spans(chances), Periods(block))
            seconds[name] += took / folds
    print(f"\n{folder.name}\n\n| model | accuracy | F1 | pause F1 | seconds a fold |\n|---|---|---|---|---|")
    for name in spans:
        figures = metrics_of(labels, spans[name], {key: Options(UTC).max_pause(key) for key in labels.occurring})
        print(f"| {name} | {figures.accuracy} | {figures.f1} | {figures.pauses.f1} | {seconds[name]:.0f} |")
    print(f"| always idle | {figures.idle_accuracy} | 0 | 0 | |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--folds", type=int, default=3)
    arguments = parser.parse_args()
    for home in arguments.folders:
        compare(home, arguments.folds)
