import csv
import subprocess
import sys
from datetime import datetime
from types import SimpleNamespace

import pytest

from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY, HOUR
from meanwhile.engine.learning.scoring import score
from meanwhile.engine.model.model_file import read_model

HEADER = "activity,start,end,happened\n"
PIANO = "binary_sensor.piano_lid"
# A None in sys.modules makes the import fail.
WITHOUT_FRAMEWORKS = (
    "import sys; sys.modules.update(dict.fromkeys(['tensorflow', 'keras', 'scipy', 'ai_edge_litert']));"
    "from meanwhile.trainer.cli import main; main()"
)


@pytest.fixture(scope="module")
def piano(home, household, tmp_path_factory):
    """Four days with a sensor that has no cue. Of its six uses, the first four are confirmed. No day is reviewed."""
    folder, start = tmp_path_factory.mktemp("piano"), household.start
    uses = [(start + hour * HOUR, start + hour * HOUR + 1200) for hour in (8, 19, 41, 68, 81, 90)]
    header, *lines = home.history.read_text().splitlines()
    lines = [line for line in lines if line[-24:] < iso(start + 4 * DAY)]
    (folder / "without").write_text("\n".join([header, *lines]))
    changes = [(start, "off"), *(pair for use in uses for pair in zip(use, ("on", "off"), strict=True))]
    lines += [f"{PIANO},{state},{iso(time)}" for time, state in changes]
    (folder / "history").write_text("\n".join([header, *lines]))
    (folder / "labels").write_text(HEADER + "".join(f"Playing piano,{iso(a)},{iso(b)},true\n" for a, b in uses[:4]))
    arguments = "--history", folder / "history", "--entities", home.entities, "--time-zone", "UTC"
    learning = "learn", *arguments, "--labels", folder / "labels", "--max-pause", "playing_piano=2"
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_FRAMEWORKS, *learning, "--out", folder / "model"],
        capture_output=True,
        text=True,
        check=False,
    )
    return SimpleNamespace(folder=folder, arguments=arguments, done=done, model=folder / "model", unseen=uses[4:])


def shown(timeline, activity):
    rows = csv.DictReader(timeline.read_text().splitlines())
    return Periods(
        [datetime.fromisoformat(row[edge]).timestamp() for edge in ("start", "end")]
        for row in rows
        if (row["activity"], row["state"]) == (activity, "active")
    )


def test_learn_needs_no_tensorflow_keras_or_scipy_and_says_what_it_learned(piano):
    assert piano.done.returncode == 0, piano.done.stderr
    assert piano.done.stdout.startswith("Playing piano: learned from 4 examples.")
    assert "Piano lid" in " ".join(piano.done.stdout.split())
    manifest = read_model(piano.model).manifest
    assert (manifest.activities[-1].max_pause, manifest.taught, manifest.before_learning) == (120, (), None)
    assert PIANO in [source.key for source in manifest.extra_inputs]


@pytest.mark.parametrize("view", ["live", "settled"])
def test_a_new_activity_is_recognised_from_an_input_with_no_cue(meanwhile, piano, tmp_path, view):
    meanwhile("recognize", *piano.arguments, "--model", piano.model, "--view", view, "--out", tmp_path / "out")
    last_day = Periods([(piano.unseen[0][0] - 9 * HOUR, piano.unseen[0][0] + 15 * HOUR)])
    assert score(Periods(piano.unseen), shown(tmp_path / "out", "playing_piano") & last_day).f1 > 80


def test_recognize_names_a_missing_extra_input_and_takes_a_sure_sign(meanwhile, piano, tmp_path):
    arguments = "--history", piano.folder / "without", "--sure-sign", "binary_sensor.sofa is on=Lounging"
    result = meanwhile("recognize", *piano.arguments, *arguments, "--model", piano.model, "--out", tmp_path / "out")
    assert f"taken as unavailable: {PIANO}.\n" in result.stderr
    assert shown(tmp_path / "out", "lounging")


def test_a_sure_sign_teaches_on_top_of_another_model(meanwhile, piano, tmp_path):
    sign = "--sure-sign", "binary_sensor.sofa is on=Lounging"
    meanwhile("learn", *piano.arguments, *sign, "--model", piano.model, "--out", tmp_path / "out")
    base, model = read_model(piano.model), read_model(tmp_path / "out")
    assert model.adapters[: len(base.adapters)] == base.adapters
    assert (base.knows("lounging"), model.knows("lounging"), model.knows("playing_piano")) == (False, True, True)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (None, "There are no labels"),
        (HEADER, "There are no labels"),
        ("activity,start,end\n", "There are no labels"),
        (HEADER + "knitting,2026-01-05T10:00Z,2026-01-05T11:00Z", "no label of theirs lies within the history"),
        (HEADER + "cookign,2027-01-05T10:00Z,2027-01-05T11:00Z,false", "the model does not have them: cookign"),
    ],
)
def test_with_nothing_to_learn_the_base_model_is_written(meanwhile, piano, file, tmp_path, labels, message):
    given = ["--labels", file(labels)] if labels else []
    result = meanwhile("learn", *piano.arguments, *given, "--model", piano.model, "--out", tmp_path / "out")
    assert (result.exit_code, message in result.stderr, "is the base model" in result.stderr) == (0, True, True)
    assert (tmp_path / "out").read_bytes() == piano.model.read_bytes()


def test_the_base_model_is_never_overwritten(meanwhile, piano):
    result = meanwhile("learn", *piano.arguments, "--model", piano.model, "--out", piano.model)
    assert (result.exit_code, "would be overwritten" in result.stderr) == (2, True)
