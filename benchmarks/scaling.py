"""`recognize` on a home's history, and on that history ten times over: python benchmarks/scaling.py HOME MODEL"""

import argparse
import os
import subprocess
import sys
import tempfile
from datetime import UTC
from pathlib import Path

from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.times import DAY
from meanwhile.trainer.io.history import read_history
from meanwhile.trainer.io.output import write_csv


def repeat(history, copies, path):
    """Write the history that many times in a row."""
    length = ((history.end - history.start) // DAY + 1) * DAY
    rows = (
        (history.entity_ids[reading.input], reading.state, iso(reading.time + number * length))
        for number in range(copies)
        for reading in history.readings(history.entity_ids, history.end)
    )
    write_csv(path, ["entity_id", "state", "last_changed"], rows)


def measure(*arguments):
    """Run the command, and return its CPU seconds and peak MiB."""
    process = subprocess.Popen([Path(sys.executable).with_name("meanwhile"), *arguments], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert not status
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("model", type=Path)
    arguments = parser.parse_args()
    history = read_history(arguments.home / "history.csv", UTC)
    with tempfile.TemporaryDirectory() as name:
        source, out = Path(name) / "history.csv", Path(name) / "timeline.csv"
        for count, view in ((1, "live"), (1, "settled"), (10, "settled")):
            repeat(history, count, source)
            options = (
                "--model",
                arguments.model,
                "--history",
                source,
                "--time-zone",
                "UTC",
                "--view",
                view,
                "--out",
                out,
            )
            print(
                "{} x, {}: {:.1f} s of CPU, {:.0f} MiB".format(count, view, *measure("recognize", *options)), flush=True
            )
