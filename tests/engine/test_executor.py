"""The executor keeps its arrays from call to call, and none of that may show."""

import subprocess
import sys
from datetime import UTC

import numpy as np
import pytest

from meanwhile.engine.executor import Executor
from meanwhile.engine.model_file import read_model
from meanwhile.engine.recognizer import Recognizer
from meanwhile.engine.runtime import LiteRT
from meanwhile.engine.starter import STARTER, for_home
from meanwhile.trainer.survey import survey


def test_changing_shapes_give_what_litert_gives_and_earlier_outputs_stay():
    network, dice = read_model(STARTER).settled, np.random.default_rng(0)
    numpy, litert = (runtime(network.graphs["forward_2"]) for runtime in (Executor, LiteRT))
    widths = {"values": 2 * network.units, "hidden": network.units, "cell": network.units}
    calls = [
        {name: dice.normal(0, 1, (rows, width)).astype("f") for name, width in widths.items()}
        for rows in (5, 5, 1, 700, 5)
    ]
    for inputs, outputs in zip(calls, [numpy(**inputs) for inputs in calls], strict=True):
        for name, expected in litert(**inputs).items():
            assert outputs[name] == pytest.approx(expected, abs=1e-4)


def test_litert_prints_nothing():
    code = """
from meanwhile.engine import model_file, runtime, starter
model_file.check_runs(model_file.read_model(starter.STARTER), runtime.LiteRT)
raise SystemExit("the end")
"""
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False).stderr == "the end\n"
    )


def test_what_is_begun_and_finished_is_what_is_run_and_the_bilstm_waits_for_the_finish(last_day, household):
    model = for_home(read_model(STARTER), survey(last_day, household.entities)[0])
    readings, finishing = list(last_day.readings(model.manifest.entity_ids, household.end)), [True]
    asked = []

    def runtime(content):
        runner = Executor(content)
        slow = content in model.settled.graphs.values()
        return lambda **inputs: (slow and asked.append(finishing[0])) or runner(**inputs)

    recognizer, events, quick = Recognizer(model, UTC, runtime), [], 0
    for reading in readings:
        finishing[0] = False
        begun = recognizer.begin([reading], reading.time)
        finishing[0], quick = True, quick + (begun is not None)
        events += recognizer.finish() if begun is None else begun
    assert events == Recognizer(model, UTC, Executor).run(readings, readings[-1].time)
    assert ({*asked}, quick > len(readings) / 2) == ({True}, True)
