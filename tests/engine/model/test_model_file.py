import io
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from meanwhile.engine.core.errors import ModelError
from meanwhile.engine.inputs.input import Kind
from meanwhile.engine.model import model_file
from meanwhile.engine.model.embedding_codec import decode_embedding, encode_embedding
from meanwhile.engine.model.model_file import format_of, parse_model, read_model
from meanwhile.engine.model.starter import STARTER, for_home


def rewritten(model, name, change):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(model.content)) as old, zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member), compresslevel=1)
    return content.getvalue()


def with_fields(model, **fields):
    return rewritten(model, "manifest.json", lambda text: json.dumps(json.loads(text) | fields))


def test_a_model_reads_back_as_it_was_written(trained, model):
    assert model.content == trained.path.read_bytes()
    kinds = {name.rpartition(".")[2] for name in zipfile.ZipFile(trained.path).namelist()}
    assert kinds == {"json", "tflite", "i8", "f32", "u32"}


def test_each_earlier_format_has_a_migration():
    assert len(model_file.MIGRATIONS) == model_file.FORMAT - 1


def test_a_model_goes_through_the_migrations_from_its_own_format_on(model, monkeypatch):
    def renaming(members):
        return {**members, "manifest.json": members["manifest.json"].replace(b'"Cooking"', b'"Cooking 2"')}

    def renaming_again(members):
        return {**members, "manifest.json": members["manifest.json"].replace(b'"Cooking', b'"More cooking')}

    files = [with_fields(model, format=number) for number in (1, 2, 3)]
    monkeypatch.setattr(model_file, "FORMAT", 3)
    monkeypatch.setattr(model_file, "MIGRATIONS", [renaming, renaming_again])
    models = [parse_model(content) for content in files]
    names = [one.name for its in models for one in its.manifest.activities if one.id == "cooking"]
    assert names == ["More cooking 2", "More cooking", "Cooking"]
    assert [format_of(content) for content in (*files, models[0].content)] == [1, 2, 3, 3]


def test_format_2_has_only_the_kinds_of_input_that_its_first_release_reads():
    kinds = {"switch", "status", "place", "load", "ambient", "pulse", "choice"}
    assert model_file.FORMAT > 2 or {*Kind} == kinds


def test_a_model_of_format_1_keeps_its_crf_and_gains_the_settings_that_it_ran_with():
    (path,) = (Path(__file__).parents[2] / "stored/0.1.0/meanwhile/models").iterdir()
    stored, model = json.loads(zipfile.ZipFile(path).read("crf.json")), parse_model(path.read_bytes())
    assert (format_of(path.read_bytes()), [part.tolist() for part in model.crf]) == (1, [*stored.values()])
    assert ("" in model.manifest.outputs, None in model.manifest.outputs) == (False, True)
    assert (model.manifest.decoder.pause_threshold, model.manifest.area_kinds[4]) == (0.05, "living_room")
    assert parse_model(model.content).manifest == model.manifest


def test_the_order_of_the_crfs_features_in_the_file_does_not_matter(model):
    def backwards(text):
        return json.dumps({part: dict(reversed(rows.items())) for part, rows in json.loads(text).items()})

    assert parse_model(rewritten(model, "crf.json", backwards)).content == model.content


def test_the_starter_is_fitted_to_a_home_by_the_names_of_its_cues_and_kinds_of_area(model):
    starter = read_model(STARTER)
    backwards = {
        name: replace(one, embedding=one.embedding[::-1], scales=one.scales[::-1])
        for name, one in {"live": starter.live, "settled": starter.settled}.items()
    }
    manifest = replace(starter.manifest, inputs=starter.manifest.inputs[::-1])
    homes = [
        for_home(one, model.manifest.inputs) for one in (starter, replace(starter, manifest=manifest, **backwards))
    ]
    assert homes[0].content == homes[1].content
    streams = replace(model.manifest, area_kinds=("other", "kitchen")).streams
    assert streams.kinds.tolist() == [[area != "Kitchen", area == "Kitchen"] for area in streams.areas]


@given(arrays("i1", (3, 2, 4), elements=st.integers(-1, 0)), arrays("f4", (3, 2, 2), elements=st.sampled_from([1, 2])))
def test_an_embedding_comes_back_whole_from_blocks_that_are_each_stored_once(embedding, scales):
    blocks = encode_embedding(embedding, scales)
    assert [part.tolist() for part in decode_embedding(blocks, (3, 2))] == [embedding.tolist(), scales.tolist()]
    assert len(blocks.values) == 2 * len({*zip(map(bytes, embedding.reshape(-1, 2)), scales.ravel(), strict=True)})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: model.content[:-100], "damaged"),
        (lambda model: b"entity_id,state", "damaged"),
        (lambda model: with_fields(model, format=99, first_read_by="3.1.0"), "install Meanwhile 3.1.0"),
        (lambda model: with_fields(model, format=0), "damaged"),
        (lambda model: with_fields(model, outputs=["x"]), "do not match"),
        (lambda model: with_fields(model, units={"live": 10**9, "settled": 1}), "limit"),
        (lambda model: rewritten(model, "live/step.tflite", lambda graph: b"\0" * 64), "not a TFLite file"),
        (lambda model: rewritten(model, "crf.json", lambda _: '{"nodes": {}, "links": {}, "skips": {}}'), "CRF"),
        (lambda model: rewritten(model, "crf.json", lambda _: bytes(65 * 2**20)), "64 MiB unpacked"),
        (lambda model: with_fields(model, decoder={"review_steps": 10**9}), "damaged"),
        (lambda model: bytes(13 * 2**20), "12 MiB"),
    ],
)
def test_a_bad_model_is_refused_with_the_cause(model, damage, message):
    with pytest.raises(ModelError, match=message):
        parse_model(damage(model))


@given(st.integers(0, 3000), st.binary(min_size=1, max_size=4))
def test_a_damaged_graph_is_refused_or_still_runs(model, place, noise):
    content = rewritten(
        model, "settled/leave.tflite", lambda graph: graph[:place] + noise + graph[place + len(noise) :]
    )
    try:
        outcome = parse_model(content).manifest
    except ModelError as error:
        outcome = str(error)
    assert outcome == model.manifest or "graph" in outcome or "damaged" in outcome


def test_only_training_loads_tensorflow_and_nothing_loads_home_assistant(trained, home, tmp_path):
    script = (
        "import sys; from meanwhile.trainer.cli import main; main(sys.argv[1:], standalone_mode=False);"
        "print({'tensorflow', 'keras', 'homeassistant'} & set(sys.modules))"
    )
    arguments = ["--model", trained.path, "--history", home.history, "--until", "2027-01-04T12:00Z"]
    command = [sys.executable, "-c", script, "recognize", *arguments, "--out", tmp_path / "timeline.csv"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "set()\n"
