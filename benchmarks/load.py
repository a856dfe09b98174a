"""A thousand inputs and 500 changes a second for a minute, in real time: python benchmarks/load.py

It ends with a non-zero status unless Home Assistant showed just what `recognize` gives for the same history.
"""

import random
import sys
import tempfile
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from homes import widened_model
from stage import Scene, play

from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.decoding.states import ActivityState
from meanwhile.engine.inputs.input import Kind
from meanwhile.engine.inputs.input_kind import input_for
from meanwhile.engine.inputs.roles import describe
from meanwhile.trainer.data.recognition import recognize
from meanwhile.trainer.io.history import read_history
from meanwhile.trainer.io.output import write_csv
from meanwhile.trainer.simulator.demo import demo_household

INPUTS, AREAS, CHANGES_A_SECOND, SECONDS = 1000, 100, 500, 60
START = datetime(2027, 1, 4, 18, tzinfo=UTC).timestamp()
END = START + 900


def storm(entity_ids):
    """Inputs flip at random, and then all come to rest."""
    rng, on = random.Random(0), set()
    rows = [(START - 3600, entity_id, "off") for entity_id in entity_ids]
    for number in range(CHANGES_A_SECOND * SECONDS):
        on ^= {entity_id := rng.choice(entity_ids)}
        rows.append((START + (number + 0.5) / CHANGES_A_SECOND, entity_id, "on" if entity_id in on else "off"))
    return rows + [(START + SECONDS + 0.5, entity_id, "off") for entity_id in sorted(on)]


def recognised(model, rows):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "history.csv"
        write_csv(path, ["entity_id", "state", "last_changed"], ((key, state, iso(at)) for at, key, state in rows))
        return recognize(model, read_history(path, UTC), UTC, END).live


if __name__ == "__main__":
    inputs = [input_for(one, Counter()) for one in describe([*demo_household(START, 1, 0).entities.values()])]
    model = widened_model([source for source in inputs if source.kind is Kind.SWITCH], INPUTS, AREAS)
    ids = model.manifest.keys
    scene = Scene(storm(ids), {key: {} for key in ids}, START, END, 0.01, model.content, timed=True)
    (cost,) = play(scene)
    late = 1000 * np.array(cost.late[: CHANGES_A_SECOND * SECONDS])
    print(f"CPU, with Home Assistant's own: {cost.cpu:.1f} s")
    print(f"changes waited {np.quantile(late, 0.99):.1f} ms at the 99th percentile, {late.max():.0f} at most")
    print(f"events came at most {1000 * max(event[-1] for event in cost.events):.0f} ms after their second")
    shown = sorted((key, time, change == "paused") for key, change, time, _ in cost.events if change != "ended")
    spans = recognised(model, scene.rows)
    ends = {(span.activity, span.end) for span in spans}
    same = shown == sorted((span.activity, span.start, span.state is ActivityState.PAUSED) for span in spans) and all(
        (key, time) in ends for key, change, time, _ in cost.events if change == "ended"
    )
    print(f"{len(cost.events)} events, {'the same as' if same else 'NOT the same as'} `recognize` gives")
    sys.exit(not same)
