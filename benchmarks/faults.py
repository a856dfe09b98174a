"""Faults on a real Home Assistant.

python benchmarks/faults.py [kills] [full] [clock] [blind] [nonsense] [damage] [outage]

After each fault, every label that was acknowledged must be there, and recognition must follow the TV. Any miss ends the
run with an error.

It needs Linux with user namespaces, for a small disk that only this process sees, and libfaketime.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from faults_home import Home
from faults_of_disk import damaged_files, full_disk, kills
from faults_of_world import all_unavailable, nonsense, outages, wrong_clock

TRIALS = {
    "kills": kills,
    "full": full_disk,
    "clock": wrong_clock,
    "blind": all_unavailable,
    "nonsense": nonsense,
    "damage": damaged_files,
    "outage": outages,
}


@contextmanager
def log_shown_on_failure(config):
    try:
        yield
    except Exception:
        print((config / "output.log").read_text()[-5000:], file=sys.stderr)
        raise


def try_all(config):
    for name in sys.argv[1:] or TRIALS:
        with tempfile.TemporaryDirectory(dir=config) as folder:
            home = Home(Path(folder))
            with home.server, log_shown_on_failure(home.config):
                home.set_up()
                TRIALS[name](home)


if __name__ == "__main__":
    if disk := os.environ.get("MEANWHILE_FAULTS_DISK"):
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "meanwhile", disk], check=True)
        try_all(Path(disk))
    else:
        with tempfile.TemporaryDirectory() as name:
            alone = ["unshare", "--map-root-user", "--mount", sys.executable, *sys.argv]
            sys.exit(subprocess.run(alone, env=os.environ | {"MEANWHILE_FAULTS_DISK": name}, check=False).returncode)
