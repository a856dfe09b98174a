"""What the journal keeps of a home with twenty busy power meters: python benchmarks/journal.py [DAYS] [SEED]

The demo's flat gets meters that report every one to two seconds. Recognition hears just what the journal keeps; this
compares its episodes with those that all the readings would give.
"""

import random
import sys
import tempfile
from bisect import bisect_right
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from custom_components.meanwhile.engine.core.limits import MIB
from custom_components.meanwhile.engine.core.times import DAY
from custom_components.meanwhile.engine.inputs.input import Input, Kind
from custom_components.meanwhile.engine.inputs.input_kind import input_for
from custom_components.meanwhile.engine.inputs.jitter import JitterFilter
from custom_components.meanwhile.engine.inputs.roles import describe
from custom_components.meanwhile.engine.model.starter import for_home
from custom_components.meanwhile.engine.replay import Replayer
from custom_components.meanwhile.storage import model_store
from custom_components.meanwhile.storage.journal import Journal
from custom_components.meanwhile.storage.pruning import KEPT_DAYS
from custom_components.meanwhile.storage.rows import Reader, Row
from meanwhile.trainer.simulator.demo import demo_household

START, HOB = datetime(2027, 1, 4, tzinfo=UTC).timestamp(), "sensor.hob_power"
# A role, its watts in use, its jitter as a share of that, and the mean minutes on and off.
APPLIANCES = [
    ("tv", 110, 0.15, 90, 500),
    ("computer", 60, 0.2, 180, 600),
    ("kettle", 2000, 0.01, 3, 300),
    ("laundry", 400, 0.3, 90, 2000),
    ("dishwasher", 1800, 0.02, 60, 1400),
    ("power", 80, 0.03, 20, 40),
    ("power", 12, 0.05, 1e6, 1),
]


def chatter(reference, steps, jitter, end, rng):
    """Readings of a meter whose true watts change at `steps`."""
    time, times = START, [at for at, _ in steps]
    while time < end:
        watts = steps[max(bisect_right(times, time) - 1, 0)][1]
        yield Row(round(time, 3), reference, f"{max(watts * rng.gauss(1, jitter) + rng.gauss(0, 0.1), 0):.1f}")
        time += rng.uniform(1, 2)


def cycles(watts, on, off, end, rng):
    time = START
    while time < end:
        yield time, 0.6
        yield (time := time + 60 * rng.expovariate(1 / off)), watts
        time += 60 * rng.expovariate(1 / on)


def episodes(model, readings, end):
    replayer = Replayer(model, UTC)
    replayer.feed(readings, end)
    return [{*view} for view in replayer.timelines()]


def distance(one, other):
    return max(abs(one.start - other.start), abs(one.end - other.end)) if one[:2] == other[:2] else DAY


if __name__ == "__main__":
    days, seed = (int(one) for one in [*sys.argv[1:], *("2", "0")[len(sys.argv) - 1 :]])
    household, rng = demo_household(START, days, seed), random.Random(seed)
    inputs, end = [input_for(one, Counter()) for one in describe([*household.entities.values()])], household.end
    rows = [Row(round(time, 3), key, state) for time, key, state in household.rows if key != HOB]
    rows += chatter(
        HOB, [(row.time, float(row.state)) for row in household.rows if row.entity_id == HOB], 0.02, end, rng
    )
    for number, (role, watts, jitter, on, off) in enumerate((APPLIANCES * 3)[:19]):
        inputs.append(Input(f"sensor.meter_{number}", "", "Living room", role, Kind.LOAD, "W"))
        rows += chatter(inputs[-1].entity_id, [*cycles(watts, on, off, end, rng)], jitter, end, rng)
    rows.sort()
    filters = {one.entity_id: JitterFilter(one) for one in inputs if one.kind in (Kind.LOAD, Kind.AMBIENT)}
    kept = [row for row in rows if row.reference not in filters or filters[row.reference].keeps(row.time, row.state)]
    model = for_home(model_store.read_starter(), inputs)
    with tempfile.TemporaryDirectory() as folder:
        (journal := Journal(Path(folder) / "journal.db")).add(kept, [], end)
        year, stored = journal.bytes_used() / days * KEPT_DAYS, journal.read(model.manifest.entity_ids, START, end)
    print(f"{len(kept) // days:,} of {len(rows) // days:,} readings a day are kept: {year / MIB:.0f} MiB a year")
    whole, replayed = (
        episodes(model, Reader(model.manifest.entity_ids, {}).readings(rows), end),
        episodes(model, stored, end),
    )
    for view, one, other in zip(("live", "settled"), whole, replayed, strict=True):
        shifts = [min(distance(span, its) for its in other) for span in one]
        same, counts = shifts.count(0), [len({span.episode for span in spans}) for spans in (one, other)]
        print(
            f"{view}: {counts[0]} episodes from all, {counts[1]} from the journal; {same} of {len(one)} stretches and"
            f" pauses are the same to the second, and the rest within {max(shifts):.0f} s"
        )
