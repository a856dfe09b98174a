import io
import json
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from meanwhile.engine import model_file
from meanwhile.engine.blocks import blocks_of, embedding_of
from meanwhile.engine.errors import ModelError
from meanwhile.engine.inputs import Kind
from meanwhile.engine.model_file import format_of, parse_model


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


def test_format_1_has_only_the_kinds_of_input_that_its_first_release_reads():
    kinds = {"switch", "status", "place", "load", "ambient", "pulse", "choice"}
    assert model_file.FORMAT > 1 or {*Kind} == kinds


@given(arrays("i1", (3, 2, 4), elements=st.integers(-1, 0)), arrays("f4", (3, 2, 2), elements=st.sampled_from([1, 2])))
def test_an_embedding_comes_back_whole_from_blocks_that_are_each_stored_once(embedding, scales):
    blocks = blocks_of(embedding, scales)
    assert [part.tolist() for part in embedding_of(blocks, (3, 2))] == [embedding.tolist(), scales.tolist()]
    assert len(blocks.values) == 2 * len({*zip(map(bytes, embedding.reshape(-1, 2)), scales.ravel(), strict=True)})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: model.content[:-100], "damaged"),
        (lambda model: b"entity_id,state", "damaged"),
        (lambda model: with_fields(model, format=2, first_read_by="3.1.0"), "install Meanwhile 3.1.0"),
        (lambda model: with_fields(model, format=0), "damaged"),
        (lambda model: with_fields(model, outputs=["x"]), "do not match"),
        (lambda model: with_fields(model, units={"live": 10**9, "settled": 1}), "limit"),
        (lambda model: rewritten(model, "live/step.tflite", lambda graph: b"\0" * 64), "not a TFLite file"),
        (lambda model: rewritten(model, "crf.json", lambda _: '{"nodes": [], "links": [], "skips": []}'), "CRF"),
        (lambda model: rewritten(model, "crf.json", lambda _: bytes(65 * 2**20)), "64 MiB unpacked"),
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
        "import sys; from meanwhile.trainer.commands import main; main(sys.argv[1:], standalone_mode=False);"
        "print({'tensorflow', 'keras', 'homeassistant'} & set(sys.modules))"
    )
    arguments = ["--model", trained.path, "--history", home.history, "--until", "2027-01-04T12:00Z"]
    command = [sys.executable, "-c", script, "recognize", *arguments, "--out", tmp_path / "timeline.csv"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "set()\n"
