"""The two papers' comparisons, on homes of your own: python benchmarks/papers.py FOLDER...

A folder holds history.csv, labels.csv and entities.csv. The networks start with random weights and run in Keras,
unconverted, so that all are treated alike. `meanwhile evaluate` scores the converted product.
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
from rivals import HiddenMarkov, SingleStream

from meanwhile.engine.core.arrays import sigmoid
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.decoding.decoder import Decoder, Prediction
from meanwhile.engine.decoding.episodes import Episodes
from meanwhile.engine.decoding.smoother import BLOCK, FINAL_AFTER, decode
from meanwhile.engine.decoding.timeline import spans_of
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.step_context import INTERVAL
from meanwhile.engine.features.streams import Streams
from meanwhile.engine.features.windows import bidirectional_features, past_window
from meanwhile.engine.model.decoder_settings import DecoderSettings
from meanwhile.engine.networks.bilstm import BiLstmOutput, overlap_add, overlapping_windows
from meanwhile.engine.networks.crf import ACTIVE, infer
from meanwhile.engine.networks.crf_features import factor_graph
from meanwhile.engine.networks.sync_lstm import STATES
from meanwhile.trainer.cli.training_data import read_training_data
from meanwhile.trainer.data.batches import Batches
from meanwhile.trainer.data.dataset import Dataset, step_log_of
from meanwhile.trainer.data.hparams import BEFORE_HELD_OUT, LIVE, SETTLED
from meanwhile.trainer.data.layout import layout_of
from meanwhile.trainer.data.sampler import WindowSampler
from meanwhile.trainer.evaluation.cross_validation import blocks_of, clip_spans
from meanwhile.trainer.evaluation.metrics import metrics_of
from meanwhile.trainer.models.bilstm import BiLSTM
from meanwhile.trainer.models.sync_lstm import StatefulSyncLSTM, SyncLSTM
from meanwhile.trainer.training.crf_fitting import Example, fit_crf
from meanwhile.trainer.training.held_out import chains_of, hold_out
from meanwhile.trainer.training.loop import TrainingLoop
from meanwhile.trainer.training.train import Options, activities_of

FEATURES = FeatureSettings(extended=True)
# No pause model runs here, so each model's own P(under way) is held to the pause model's threshold.
DECODER = DecoderSettings(under_way_threshold=DecoderSettings.pause_threshold)
WINDOWS_AT_ONCE = 256


class Fold:
    """Trains each model on the days outside `block`, and runs it on the block's steps.

    A model's result is [steps, 2, activities]: the probabilities of being active and of being under way.
    """

    def __init__(self, index, labels, inputs, block):
        labels = labels.restricted_to([day for day in labels.days if day not in block])
        self.index, self.streams, self.activities = index, Streams(inputs), activities_of(labels, Options(UTC))
        self.training_days, self.held_out, self.all_days = (
            Dataset(index, labels, self.activities, days) for days in (*hold_out(labels.days), Periods(labels.days))
        )
        self.steps = np.arange(*index.times.searchsorted([block[0][0] - FINAL_AFTER, block[-1][1] + FINAL_AFTER]))
        self.layout = layout_of(self.streams, per_channel=True)
        self.sizes = self.layout, FEATURES, len(self.activities)
        self.rng = np.random.default_rng(0)

    def fit(self, loop, dataset, hparams, share=1.0):
        sampler = WindowSampler(dataset, self.layout, hparams, np.ones(len(self.activities)))
        source = Batches(repeat(sampler), hparams, self.rng)
        batches = source.live(len(self.streams)) if hparams is LIVE else source.settled()
        list(loop.run(batches, round(share * hparams.updates)))

    def sync_lstm(self):
        network, areas = SyncLSTM(*self.sizes, LIVE.units, LIVE.dropout), len(self.streams)
        self.fit(TrainingLoop(StatefulSyncLSTM(network, areas, LIVE.windows), LIVE), self.all_days, LIVE)
        features = past_window(self.index, self.steps).features(FEATURES)
        blank = [np.zeros((areas, LIVE.units), "f")] * len(STATES)
        logits, *_ = network.windows(features.channels.T, features.moments[None, None], self.layout, blank)
        return sigmoid(np.reshape(logits, (len(self.steps), 2, -1)))

    def sliding_window(self, kind):
        """As in the papers, each step is the end of a window. So even the BiLSTM sees only the past."""
        network = SingleStream(kind, *self.sizes, LIVE)
        self.fit(TrainingLoop(network, LIVE), self.all_days, LIVE)
        logits = []
        for ends in np.array_split(self.steps, len(self.steps) // WINDOWS_AT_ONCE + 1):
            windows = (ends[:, None] + np.arange(1 - LIVE.steps, 1)).clip(0)
            features = past_window(self.index, windows.ravel()).features(FEATURES)
            inputs = features.channels.T, features.moments.reshape(1, *windows.shape, -1), *self.layout
            logits.append(network.predict_on_batch(inputs)[0, :, -1])
        return sigmoid(np.concatenate(logits).reshape(len(self.steps), 2, -1))

    def settled_features(self, steps):
        """The features see as far ahead as they do when their block is settled."""
        horizon = self.index.times[steps] // BLOCK * BLOCK + FINAL_AFTER
        return bidirectional_features(self.index, steps, horizon)

    def network_graphs(self, network):
        """The CRF's examples, from the held-out days before the network trains on them, and the block's graph."""

        def predict(steps):
            windows = overlapping_windows(len(steps))
            features = self.settled_features(steps[windows.T.ravel()])
            codes = network.codes(
                (features.channels.T, features.moments.reshape(1, *windows.T.shape, -1), *self.layout)
            )
            logits, codes = (overlap_add(np.swapaxes(part, 0, 1), windows) for part in (network.logits(codes), codes))
            return BiLstmOutput(logits.reshape(len(steps), 2, -1), codes)

        loop = TrainingLoop(network, SETTLED)
        self.fit(loop, self.training_days, SETTLED, BEFORE_HELD_OUT)
        examples = self.crf_examples(predict)
        self.fit(loop, self.all_days, SETTLED, 1 - BEFORE_HELD_OUT)
        return examples, self.graph(predict, self.steps)

    def markov_graphs(self):
        """The same as `network_graphs`, for the hidden Markov model."""

        def flat(steps):
            channels, contexts, _ = self.settled_features(steps)
            return np.concatenate([channels.swapaxes(0, 1).reshape(len(steps), -1), contexts], axis=1)

        def predictor(dataset):
            labelled = np.flatnonzero(dataset.weights)
            model = HiddenMarkov(flat(labelled), dataset, labelled)
            return lambda steps: BiLstmOutput(np.stack([model.logits(flat(steps))] * 2, 1), flat(steps))

        return self.crf_examples(predictor(self.training_days)), self.graph(predictor(self.all_days), self.steps)

    def graph(self, predict, steps):
        """The model's logits also take the place of the sync-LSTM's, so that the sync-LSTM helps no rival."""
        output = predict(steps)
        return factor_graph(self.index.contexts[steps], output.logits, output, self.activities, DECODER.crf)

    def crf_examples(self, predict):
        return [(self.graph(predict, steps), states) for steps, states in chains_of(self.held_out)]

    def through_crf(self, examples, graph, *, skips=True):
        def pruned(graph):
            return graph if skips else replace(graph, skips=graph.skips[:0], skip_ends=graph.skip_ends[:0])

        weights = fit_crf([Example(pruned(held_out), states) for held_out, states in examples])
        active = infer(pruned(graph), weights).nodes[..., ACTIVE]
        return np.stack(decode(self.index.times[self.steps], active, self.activities, DECODER), 1).astype(float)

    def spans(self, probabilities):
        decoder, episodes = Decoder(self.activities, DECODER), Episodes()
        times, intervals = self.index.times[self.steps].tolist(), self.index.contexts[self.steps, INTERVAL].tolist()
        for step_time, interval, (active, under_way) in zip(times, intervals, probabilities.tolist(), strict=True):
            episodes.apply(decoder.step(Prediction(step_time, interval, active, under_way)))
        return spans_of(episodes.take_events(), times[-1] + FINAL_AFTER)


def models(fold):
    """Yield each model's name, its probabilities, and the seconds that it took to train and to run."""

    def timed(work, *arguments, **options):
        keras.utils.set_random_seed(0)
        began = time.perf_counter()
        return work(*arguments, **options), time.perf_counter() - began

    yield "sync-LSTM", *timed(fold.sync_lstm)
    for name in ("CNN", "LSTM", "BiLSTM"):
        yield name, *timed(fold.sliding_window, name.lower())
    as_wide_as_both_directions = replace(SETTLED, units=2 * SETTLED.units)
    for name, work in {
        "BiLSTM": lambda: fold.network_graphs(BiLSTM(*fold.sizes, SETTLED.units, SETTLED.dropout)),
        "LSTM": lambda: fold.network_graphs(SingleStream("lstm", *fold.sizes, as_wide_as_both_directions, 2)),
        "HMM": fold.markov_graphs,
    }.items():
        graphs, seconds = timed(work)
        for crf in ("SCCRF", "CRF") if name == "BiLSTM" else ("SCCRF",):
            probabilities, more = timed(fold.through_crf, *graphs, skips=crf == "SCCRF")
            yield f"{name}-{crf}", probabilities, seconds + more


def compare(folder, folds):
    history, labels, inputs = read_training_data(
        *(folder / f"{name}.csv" for name in ("history", "labels", "entities")), UTC
    )
    index = step_log_of(history, inputs, FEATURES, UTC, labels.days[-1][1] + FINAL_AFTER).indexed()
    spans, seconds = defaultdict(list), defaultdict(float)
    for block in blocks_of(labels.days, folds):
        fold = Fold(index, labels, inputs, block)
        for name, probabilities, took in models(fold):
            spans[name] += clip_spans(fold.spans(probabilities), Periods(block))
            seconds[name] += took / folds
    print(f"\n{folder.name}\n\n| model | accuracy | F1 | pause F1 | seconds a fold |\n|---|---|---|---|---|")
    for name in spans:
        metrics = metrics_of(labels, spans[name], {key: Options(UTC).max_pause(key) for key in labels.occurring})
        print(f"| {name} | {metrics.accuracy} | {metrics.f1} | {metrics.pauses.f1} | {seconds[name]:.0f} |")
    print(f"| always idle | {metrics.idle_accuracy} | 0 | 0 | |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--folds", type=int, default=3)
    arguments = parser.parse_args()
    for home in arguments.folders:
        compare(home, arguments.folds)
