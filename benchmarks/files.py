"""Times reading a history and `meanwhile import`, on made-up files of a small, a usual and ten times the usual size.

python benchmarks/files.py
"""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

MEANWHILE = Path(sys.executable).with_name("meanwhile")
READ = (
    "import sys, pathlib, zoneinfo; from meanwhile.trainer.io.history import read_history;"
    "read_history(pathlib.Path(sys.argv[1]), zoneinfo.ZoneInfo('Asia/Tokyo'))"
)
START = datetime(2026, 1, 13, tzinfo=UTC)
Command = list[str | Path]


def events(count: int) -> Iterator[tuple[datetime, int, int]]:
    """Yield (time, sensor, state) for 40 sensors."""
    rng = random.Random(0)
    return ((START + timedelta(seconds=10 * n + rng.random()), rng.randrange(40), n % 2) for n in range(count))


def history(folder: Path, rows: int, separator: str = ",", time_format: str = "%Y-%m-%dT%H:%M:%S.%fZ") -> Command:
    with (folder / "history.csv").open("w") as file:
        print("entity_id", "state", "last_changed", sep=separator, file=file)
        for time, sensor, state in events(rows):
            print(f"light.n{sensor}", ("off", "on")[state], f"{time:{time_format}}", sep=separator, file=file)
    return [sys.executable, "-c", READ, folder / "history.csv"]


def spreadsheet(folder: Path, rows: int) -> Command:
    return history(folder, rows, ";", "%d.%m.%Y %H:%M:%S")


def casas(folder: Path, lines: int) -> Command:
    marks = {0: "Cook begin", 100: "Cook end"}
    with (folder / "data").open("w") as file:
        for n, (time, sensor, state) in enumerate(events(lines)):
            print(
                f"{time:%Y-%m-%d %H:%M:%S.%f} M{sensor:03} {('OFF', 'ON')[state]} {marks.get(n % 250, '')}", file=file
            )
    return [MEANWHILE, "import", "casas", folder / "data", "--out", folder]


def kasteren(folder: Path, lines: int) -> Command:
    for name, count in ("sensors", lines), ("activities", lines // 100):
        with (folder / name).open("w") as file:
            for time, sensor, _ in events(count):
                print(f"{time:%d-%b-%Y %X}\t{time + timedelta(seconds=5):%d-%b-%Y %X}\t{sensor}", file=file)
    return [MEANWHILE, "import", "kasteren", folder / "sensors", folder / "activities", "--out", folder]


def aras(folder: Path, days: int) -> Command:
    day = "".join(
        f"{' '.join(f'{1 << sensor % 20:020b}')} {n // 50} 2\n" * 80 for n, (_, sensor, _) in enumerate(events(1080))
    )
    paths = [folder / f"DAY_{number + 1}.txt" for number in range(days)]
    paths[0].write_text(day)
    for path in paths[1:]:
        path.hardlink_to(paths[0])
    return [MEANWHILE, "import", "aras", *paths, "--out", folder]


JOBS: list[tuple[Callable[[Path, int], Command], str, tuple[int, ...]]] = [
    (history, "rows", (1000, 200_000, 2_000_000)),
    (spreadsheet, "rows", (1000, 200_000, 2_000_000)),
    (casas, "lines", (1000, 200_000, 2_000_000)),
    (kasteren, "lines", (1000, 20_000, 200_000)),
    (aras, "days", (1, 30, 300)),
]

if __name__ == "__main__":
    for make, unit, sizes in JOBS:
        for size in sizes:
            with tempfile.TemporaryDirectory() as name:
                process = subprocess.Popen(make(Path(name), size), stderr=subprocess.DEVNULL)
                _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{make.__name__} failed")
            seconds, memory = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
            print(f"{make.__name__:12}{size:>10,} {unit:6}{seconds:6.1f} s of CPU {memory:6.0f} MiB", flush=True)
