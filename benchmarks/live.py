"""What recognition costs in Home Assistant, beside its rivals: python benchmarks/live.py HOME [--json]

HOME is a folder with history.csv, entities.csv and labels.csv. A day of it is played, paced, through four Home
Assistants at once: idle, with Bayesian sensors, with live recognition alone, and with all of Meanwhile.
"""

# ruff: noqa: PLC0415

import argparse
import json
import math
import subprocess
import sys
import tempfile
from datetime import UTC
from pathlib import Path

_MIB = 2**20


def measure(home, model_path, hours, pace, recorder):
    # Here, because the processes that play import this file, and the engine counts towards Meanwhile's memory.
    import numpy as np
    from bayesian import bayesian_sensors
    from homes import scene_of, spread_scene, widened_model
    from stage import play
    from window import step_and_window

    from meanwhile.engine.core.times import DAY
    from meanwhile.engine.model.model_file import read_model
    from meanwhile.trainer.io.entities import read_entities
    from meanwhile.trainer.io.history import read_history
    from meanwhile.trainer.io.labels import read_labels

    model, history = read_model(model_path), read_history(home / "history.csv", UTC)
    entities, labels = read_entities(home / "entities.csv"), read_labels(home / "labels.csv", UTC, history)
    # The day with the median number of changes.
    days = np.arange(math.ceil(history.start), history.end, DAY)
    changes = np.searchsorted(history.times, days + DAY) - np.searchsorted(history.times, days)
    start = float(days[changes > 0][np.argsort(changes[changes > 0])[(changes > 0).sum() // 2]])
    day = scene_of(history, entities, model.manifest, start, start + 3600 * hours, pace)._replace(recorder=recorder)
    sensors, content = bayesian_sensors(model.manifest, history, labels), model_path.read_bytes()

    scenes = (
        day,
        day._replace(bayesian=sensors),
        day._replace(model=content, live_only=True),
        day._replace(model=content),
    )
    costs = play(*scenes)
    idle, bayesian, live, total = (cost.cpu * 24 / hours for cost in costs)
    step, window = step_and_window(model, history.between(day.start, day.end))
    figures = {
        "cpu_vs_bayesian": (live - idle) / (bayesian - idle),
        "total_cpu_vs_bayesian": (total - idle) / (bayesian - idle),
        "times_faster_than_window": window / step,
        "changes": sum(row[0] > start for row in day.rows),
        "idle_cpu_s": idle,
        "bayesian_cpu_s": bayesian - idle,
        "live_cpu_s": live - idle,
        "total_cpu_s": total - idle,
        "step_ms": 1000 * step,
        "window_ms": 1000 * window,
        "memory_mib": (costs[3].memory[-1] - costs[0].memory[-1]) / _MIB,
    }
    half = scene_of(history, entities, model.manifest, (day.start + day.end) / 2, day.end, pace)._replace(timed=True)
    bare, *timed = play(
        half, half._replace(model=content), spread_scene(half, widened_model(model.manifest.inputs, 200, 20))
    )
    for suffix, cost in zip(("", "_200_inputs"), timed, strict=True):
        figures[f"loop_p99_ms{suffix}"] = 1000 * (np.quantile(cost.on_loop, 0.99) - np.median(bare.on_loop))
        if latencies := [event[-1] for event in cost.events]:
            figures[f"latency_median_ms{suffix}"] = 1000 * np.median(latencies)
            figures[f"latency_p99_ms{suffix}"] = 1000 * np.quantile(latencies, 0.99)
    return figures


def measure_month(home, model_path):
    """The memory that is added after each ten days. The history should last that long."""
    from homes import scene_of
    from stage import play

    from meanwhile.engine.core.times import DAY
    from meanwhile.engine.model.model_file import read_model
    from meanwhile.trainer.io.entities import read_entities
    from meanwhile.trainer.io.history import read_history

    history, entities = read_history(home / "history.csv", UTC), read_entities(home / "entities.csv")
    start = math.ceil(history.start)
    month = scene_of(history, entities, read_model(model_path).manifest, start, start + 30 * DAY, 0)
    without, running = (cost.memory for cost in play(month, month._replace(model=model_path.read_bytes())))
    return {f"memory_mib_day_{day}": (running[day - 1] - without[day - 1]) / _MIB for day in (1, 10, 20, 30)}


def train(home, out):
    files = [part for name in ("history", "labels", "entities") for part in (f"--{name}", home / f"{name}.csv")]
    command = [Path(sys.executable).with_name("meanwhile"), "train", *files, "--time-zone", "UTC", "--effort", "0.5"]
    subprocess.run([*command, "--out", out], stdout=sys.stderr, check=True)
    return out


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--json", action="store_true", help="print the figures as one object")
    parser.add_argument("--model", type=Path, help="a model of the home; without it, one is trained with low effort")
    parser.add_argument("--hours", type=float, default=24, help="how much of the day to play")
    parser.add_argument("--pace", type=float, default=0.01, help="the seconds that each wait is cut to")
    parser.add_argument("--month", action="store_true", help="only follow the memory over 30 days, unpaced")
    parser.add_argument("--recorder", action="store_true", help="run the recorder too, which stores every new state")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = given.model or train(given.home, Path(folder) / "home.meanwhile")
        if given.month:
            measured = measure_month(given.home, path)
        else:
            measured = measure(given.home, path, given.hours, given.pace, given.recorder)
    measured = {name: round(float(value), 3) for name, value in measured.items()}
    print(json.dumps(measured) if given.json else "\n".join(f"{name:32}{value:g}" for name, value in measured.items()))
