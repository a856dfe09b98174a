"""The journal's size in a home with twenty busy power meters: python benchmarks/journal.py [DAYS] [SEED]

The demo's flat gets meters that report every one to two seconds. Recognition gets only the readings that the journal
keeps, so this also compares its episodes with the episodes that all the readings would give.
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
from custom_components.meanwhile.storage.pruning import MAX_DAYS
from custom_components.meanwhile.storage.rows import JournalRow, RowConverter
from meanwhile.trainer.simulator.demo import demo_household

START, HOB = datetime(2027, 1, 4, tzinfo=UTC).timestamp(), "sensor.hob_power"
# The role, the watts in use, the jitter as a fraction of the watts, and the mean minutes on and off.
APPLIANCES = [
    ("tv", 110, 0.15, 90, 500),
    ("computer", 60, 0.2, 180, 600),
    ("kettle", 2000, 0.01, 3, 300),
    ("laundry", 400, 0.3, 90, 2000),
    ("dishwasher", 1800, 0.02, 60, 1400),
    ("power", 80, 0.03, 20, 40),
    ("power", 12, 0.05, 1e6, 1),
]


def meter_rows(reference, steps, jitter, end, rng):
    """The rows of a noisy meter. `steps` are the (time, watts) at which the true power changes."""
    time, times = START, [at for at, _ in steps]
    while time < end:
        watts = steps[max(bisect_right(times, time) - 1, 0)][1]
        yield JournalRow(round(time, 3), reference, f"{max(watts * rng.gauss(1, jitter) + rng.gauss(0, 0.1), 0):.1f}")
        time += rng.uniform(1, 2)


def cycles(watts, on, off, end, rng):
    """The (time, watts) steps of an appliance that switches on and off at random."""
    time = START
    while time < end:
        yield time, 0.6
        yield (time := time + 60 * rng.expovariate(1 / off)), watts
        time += 60 * rng.expovariate(1 / on)


def episodes(model, readings, end):
    replayer = Replayer(model, UTC)
    replayer.feed(readings, end)
    return [{*view} for view in replayer.timelines()]


def distance(span, other):
    """The larger shift of the two ends in seconds, or a day if the spans differ in activity or state."""
    if (span.activity, span.state) != (other.activity, other.state):
        return DAY
    return max(abs(span.start - other.start), abs(span.end - other.end))


if __name__ == "__main__":
    days, seed = (int(text) for text in [*sys.argv[1:], *("2", "0")[len(sys.argv) - 1 :]])
    household, rng = demo_household(START, days, seed), random.Random(seed)
    inputs, end = [input_for(entity, Counter()) for entity in describe([*household.entities.values()])], household.end
    rows = [JournalRow(round(time, 3), key, state) for time, key, state in household.rows if key != HOB]
    rows += meter_rows(
        HOB, [(row.time, float(row.state)) for row in household.rows if row.entity_id == HOB], 0.02, end, rng
    )
    for number, (role, watts, jitter, on, off) in enumerate((APPLIANCES * 3)[:19]):
        inputs.append(Input(f"sensor.meter_{number}", "", "Living room", role, Kind.LOAD, "W"))
        rows += meter_rows(inputs[-1].key, [*cycles(watts, on, off, end, rng)], jitter, end, rng)
    rows.sort()
    filters = {source.key: JitterFilter(source) for source in inputs if source.kind in (Kind.LOAD, Kind.AMBIENT)}
    kept = [row for row in rows if row.reference not in filters or filters[row.reference].keeps(row.time, row.state)]
    model = for_home(model_store.read_starter(), inputs)
    with tempfile.TemporaryDirectory() as folder:
        (journal := Journal(Path(folder) / "journal.db")).add(kept, [], end)
        year, stored = journal.bytes_used() / days * MAX_DAYS, journal.read(model.manifest.keys, START, end)
    print(f"{len(kept) // days:,} of {len(rows) // days:,} readings a day are kept: {year / MIB:.0f} MiB a year")
    from_all, from_journal = (
        episodes(model, RowConverter(model.manifest.keys, {}).readings(rows), end),
        episodes(model, stored, end),
    )
    for view, expected, actual in zip(("live", "settled"), from_all, from_journal, strict=True):
        shifts = [min(distance(span, other) for other in actual) for span in expected]
        same, counts = shifts.count(0), [len({span.episode for span in spans}) for spans in (expected, actual)]
        print(
            f"{view}: {counts[0]} episodes from all, {counts[1]} from the journal; {same} of {len(expected)}"
            f" stretches and pauses are the same to the second, and the rest within {max(shifts):.0f} s"
        )
