import socket
from dataclasses import replace
from datetime import UTC
from itertools import cycle
from threading import Thread

import numpy as np
import pytest

from meanwhile.converter.convert import quantise
from meanwhile.engine.core import limits
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.inputs.input import Kind
from meanwhile.engine.learning.labels import Label
from meanwhile.engine.learning.scoring import periods_of, score
from meanwhile.engine.model.model_file import Model, parse_model, read_model
from meanwhile.engine.model.starter import STARTER, for_home
from meanwhile.engine.networks.crf import ACTIVE
from meanwhile.engine.tflite.runtime import best_runtime
from meanwhile.trainer.cli.training_data import read_training_data
from meanwhile.trainer.data.dataset import Dataset, step_log_of
from meanwhile.trainer.data.recognition import recognize
from meanwhile.trainer.evaluation.comparison import days_to_compare
from meanwhile.trainer.io.labels import Labels
from meanwhile.trainer.models.weights import variables_of
from meanwhile.trainer.training.crf_fitting import fit_crf, flattened
from meanwhile.trainer.training.held_out import HeldOutPredictions
from meanwhile.trainer.training.pipeline import train_model
from meanwhile.trainer.training.train import Options, train


@pytest.fixture(scope="module")
def training_data(home):
    return read_training_data(home.history, home.labels, home.entities, UTC)


def test_activities_that_were_never_labelled_stay_as_in_the_starter(training_data, household):
    """Only eating is labelled, and only on evenings, so the training data has no sleep or absence at all."""
    history, labels, inputs = training_data
    evenings = [(start + 18 * 3600, start + 21 * 3600) for start, _ in labels.days[-4:]]
    eating = Labels.complete({"eating": labels.stretches["eating"] & Periods(evenings)}, evenings)
    model = train_model(history, eating, inputs, Options(UTC, effort=0.3), lambda *_: None).model
    start, end = labels.days[0][0], labels.days[4][1]
    timelines = [recognize(one, history, UTC, end) for one in (for_home(read_model(STARTER), inputs), model)]
    for view in ("live", "settled"):
        for activity, truth in household.truth((0, 0)).stretches.items():
            before, after = (
                score(truth & Periods([(start, end)]), periods_of(getattr(one, view), activity)) for one in timelines
            )
            assert activity == "eating" or after.f1 == pytest.approx(before.f1, abs=3), (view, activity)


def test_held_out_days_neither_score_an_activity_nor_fit_the_crf_to_it_unless_their_review_covers_it(
    training_data, model
):
    history, labels, inputs = training_data
    day, manifest = labels.days[0], model.manifest
    rows = [Label("reviewed", *day, covers=("cooking",)), *(row for row in labels.rows if row.activity == "cooking")]
    labels = Labels(rows, {"cooking": "Cooking"}, [day])
    index = step_log_of(history, inputs, manifest.features, UTC, day[1]).indexed()
    dataset = Dataset(index, labels, manifest.activities, Periods([day]))
    predictions = HeldOutPredictions(
        dataset, manifest, *(one.load(best_runtime()) for one in (model.live, model.settled))
    )
    assert [*predictions.scores(labels)] == ["cooking"]
    examples, cooking = predictions.crf_examples(), manifest.outputs.index("cooking")
    others = np.arange(len(manifest.outputs)) != cooking
    scrambled = [replace(one, states=np.where(others, ACTIVE, one.states)) for one in examples]
    assert flattened(fit_crf(scrambled)).tolist() == flattened(fit_crf(examples)).tolist()


def test_more_activities_than_the_limit_with_the_starters_are_refused_before_training(training_data):
    history, labels, inputs = training_data
    many = Labels.complete({f"a{number}": labels.stretches["eating"] for number in range(60)}, labels.days)
    with pytest.raises(MeanwhileError, match=r"activities, with those kept from the starter, .* limit of 64"):
        train(history, many, inputs, Options(UTC), lambda _, done: done and pytest.fail("it trains"))


def test_the_largest_homes_fit_a_model_file_beside_the_starter(training_data):
    """Each input's own weights are made random, which is the worst case for the file."""
    history, labels, inputs = training_data
    kinds = [replace(one, kind=Kind.CHOICE, states=("on", "off")) for one in inputs if one.role != "room"]
    many = [replace(one, key=f"sensor.more_{n}") for n, one in zip(range(limits.CHANNELS // 2), cycle(kinds))]
    labels = Labels.complete({"eating": labels.stretches["eating"]}, labels.days).restricted_to(labels.days[:2])
    many[0] = replace(many[0], key="binary_sensor.kitchen_motion")
    trained = train(history, labels, many, Options(UTC, effort=0.004), lambda *_: None).model
    by_channel = [one for one in variables_of(trained.networks.by_name).values() if one.name == "by_channel"]
    assert len(by_channel) == len(trained.networks.by_name)
    for weight in by_channel:
        weight.assign(np.random.default_rng(0).uniform(-1, 1, weight.shape).astype("f"))
    whole = trained.for_conversion()
    base = Model(whole.manifest, quantise(whole.live), quantise(whole.settled), whole.crf)
    model = parse_model(base.content)
    assert (model.manifest.channels, "cooking" in model.manifest.outputs) == (limits.CHANNELS, True)
    assert len(model.content) < limits.MODEL_BYTES - limits.MIB / 2  # which leaves room for names and activities


def test_a_trained_model_inherits_the_starters_settings(training_data, monkeypatch):
    history, labels, inputs = training_data
    starter = read_model(STARTER)
    settings = {
        "features": replace(starter.manifest.features, lag=(25, 250)),
        "area_kinds": starter.manifest.area_kinds[::-1],
        "decoder": replace(starter.manifest.decoder, pause_threshold=0.1),
    }
    starter = replace(starter, manifest=replace(starter.manifest, **settings))
    monkeypatch.setattr("meanwhile.trainer.training.train.read_starter", lambda: starter)
    monkeypatch.setattr("meanwhile.trainer.training.stages.StagedTraining.run_stage", lambda *_: None)
    manifest = train(
        history, labels.restricted_to(labels.days[:1]), inputs, Options(UTC), lambda *_: None
    ).model.manifest
    assert {name: getattr(manifest, name) for name in settings} == settings


def test_models_are_compared_only_on_days_that_the_running_one_has_not_seen(training_data, model):
    def trained_on(days):
        return replace(model, manifest=replace(model.manifest, taught=tuple(days)))

    labels = training_data.labels
    assert days_to_compare(labels, model) == []
    assert days_to_compare(labels, trained_on([])) == labels.days[-5:]
    assert days_to_compare(labels, trained_on(labels.days[2:])) == labels.days[:2]
    assert days_to_compare(labels.restricted_to(labels.days[:2]), trained_on([])) == []


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (b"HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\nhalf", "the connection to http://127.0.0.1"),
        (b"HTTP/1.1 302 Found\r\nLocation: /login\r\nContent-Length: 0\r\n\r\n", "points to /login"),
        (b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n", "has no Meanwhile"),
    ],
)
def test_a_bad_connection_ends_in_one_message(meanwhile, monkeypatch, socket_enabled, answer, message):
    def serve():
        with server.accept()[0] as connection:
            connection.recv(9999)
            connection.sendall(answer)

    monkeypatch.setenv("MEANWHILE_TOKEN", "secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        Thread(target=serve, daemon=True).start()
        result = meanwhile("retrain", "--url", f"http://127.0.0.1:{server.getsockname()[1]}/lovelace/0")
    assert (result.exit_code, message in result.stderr, "secret" in result.output) == (1, True, False)


def test_without_a_token_or_an_address_it_says_what_to_give(meanwhile, monkeypatch):
    monkeypatch.delenv("MEANWHILE_TOKEN", raising=False)
    assert "set MEANWHILE_TOKEN" in meanwhile("retrain", "--url", "http://127.0.0.1").stderr
    assert "write it like" in meanwhile("retrain", "--url", "homeassistant.local").stderr
