"""The executor keeps its arrays from call to call, and none of that may show."""

import subprocess
import sys

import numpy as np
import pytest

from meanwhile.engine.model.model_file import read_model
from meanwhile.engine.model.starter import STARTER
from meanwhile.engine.tflite.executor import Executor
from meanwhile.engine.tflite.runtime import LiteRT


def test_changing_shapes_give_what_litert_gives_and_earlier_outputs_stay():
    network, rng = read_model(STARTER).settled, np.random.default_rng(0)
    numpy, litert = (runtime(network.graphs["forward_2"]) for runtime in (Executor, LiteRT))
    widths = {"values": 2 * network.units, "hidden": network.units, "cell": network.units}
    calls = [
        {name: rng.normal(0, 1, (rows, width)).astype("f") for name, width in widths.items()}
        for rows in (5, 5, 1, 700, 5)
    ]
    for inputs, outputs in zip(calls, [numpy(**inputs) for inputs in calls], strict=True):
        for name, expected in litert(**inputs).items():
            assert outputs[name] == pytest.approx(expected, abs=1e-4)


def test_litert_prints_nothing():
    code = """
from meanwhile.engine.model import model_file, starter
from meanwhile.engine.tflite import runtime
model_file.check_runs(model_file.read_model(starter.STARTER), runtime.LiteRT)
raise SystemExit("the end")
"""
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False).stderr == "the end\n"
    )
