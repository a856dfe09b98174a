"""The engine's CPU time for a day of a home: python benchmarks/engine.py MODEL HISTORY

Readings are fed second by second, as Home Assistant feeds them, so that no step shares its work with another.
"""

import argparse
import math
import time
from datetime import UTC
from itertools import groupby
from pathlib import Path

from meanwhile.engine.executor import Executor
from meanwhile.engine.features import DAY
from meanwhile.engine.model_file import read_model
from meanwhile.engine.recognizer import Recognizer
from meanwhile.engine.runtime import LiteRT
from meanwhile.trainer.files.history import read_history


def cpu_per_day(model, history, days, runtime):
    recognizer, end = Recognizer(model, UTC, runtime), min(history.start + days * DAY, history.end)
    readings = list(history.readings(model.manifest.entity_ids, end))
    began = time.process_time()
    for second, together in groupby(readings, key=lambda reading: math.ceil(reading.time)):
        while recognizer.next_time < second - 1:
            recognizer.run([], recognizer.next_time + 0.001)
        recognizer.run(together, second + 0.001)
    return (time.process_time() - began) * DAY / (end - history.start)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("history", type=Path)
    parser.add_argument("--days", type=float, default=5)
    arguments = parser.parse_args()
    loaded = read_model(arguments.model), read_history(arguments.history, UTC)
    for runtime in (Executor, LiteRT):
        print(f"{runtime.__name__}: {cpu_per_day(*loaded, arguments.days, runtime):.2f} s of CPU a day, all threads")
