"""The starter's weights are found by name, whatever order the starter has them in."""

from dataclasses import replace

import numpy as np
import pytest

from meanwhile.engine.inputs.input import Input, Kind
from meanwhile.engine.model.starter import for_home
from meanwhile.engine.networks.crf import ACTIVE
from meanwhile.engine.networks.crf_features import weights_by_name
from meanwhile.trainer.models import starter
from meanwhile.trainer.models.starter import STARTER_WEIGHTS, from_starter, read_crf_prior, read_starter
from meanwhile.trainer.models.weights import get_weights, read_arrays, write_arrays

INPUTS = (
    Input("binary_sensor.bed", "Bed", "Bedroom", "bed", Kind.SWITCH),
    Input("switch.hob", "Hob", "Kitchen", "hob", Kind.SWITCH),
)


@pytest.fixture
def manifest():
    return replace(for_home(read_starter(), INPUTS).manifest, outputs=("sleeping", "cooking"))


def test_the_order_of_the_arrays_and_of_the_starters_cues_does_not_matter(manifest, monkeypatch, tmp_path):
    shipped, expected, prior = read_starter(), get_weights(from_starter(manifest).by_name), read_crf_prior()
    write_arrays(tmp_path / "reversed.npz", dict(reversed(read_arrays(STARTER_WEIGHTS).items())))
    live, settled = (
        replace(network, embedding=network.embedding[::-1], scales=network.scales[::-1])
        for network in (shipped.live, shipped.settled)
    )
    inputs = shipped.manifest.inputs[::-1]
    reordered = replace(shipped, manifest=replace(shipped.manifest, inputs=inputs), live=live, settled=settled)
    monkeypatch.setattr(starter, "STARTER_WEIGHTS", tmp_path / "reversed.npz")
    monkeypatch.setattr(starter, "read_starter", lambda: reordered)
    np.testing.assert_equal(get_weights(from_starter(manifest).by_name), expected)
    np.testing.assert_equal(read_crf_prior(), prior)


def test_each_area_gets_the_weights_of_its_kind_whatever_the_manifests_kinds_are(manifest):
    def embedded_kinds(manifest):
        return np.array(from_starter(manifest).live.area_kind(manifest.streams.kinds))

    fewer = replace(manifest, area_kinds=("home", "other", "bedroom", "person", "kitchen"))
    assert embedded_kinds(fewer).tolist() == embedded_kinds(manifest).tolist()


def test_the_shipped_crf_prior_trusts_the_bilstm_most():
    nodes = weights_by_name(read_crf_prior())["nodes"]
    weights = [nodes[feature][ACTIVE] for feature in ("bias", "bilstm_active", "sync_lstm_active")]
    assert weights == pytest.approx([-0.2, 2.5, 0.5], abs=0.1)
