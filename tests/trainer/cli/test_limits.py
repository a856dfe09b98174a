"""The command refuses a job above any limit and names the limit, in a process that is capped at 2 GiB."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")

HISTORY = "entity_id,state,last_changed\n"
TRAIN = "train --history history --labels labels --entities entities --time-zone UTC --out out"
RECOGNIZE = "recognize --history history --entities entities --time-zone UTC --out out"
SIGN = "sure_sign: {binary_sensor.kitchen_motion_0 is on: pacing}"
CHOICES = "".join(f"input_select.n{n},s{k % 10},2027-01-13T10:{k:02}Z\n" for n in range(200) for k in range(20))
GIB = 2**30


def motions(count):
    return HISTORY + "".join(f"binary_sensor.kitchen_motion_{n},on,2027-01-13T10:00Z\n" for n in range(count))


def areas(count):
    rows = (f"binary_sensor.kitchen_motion_{n},,Kitchen {n},motion,\n" for n in range(count))
    return "entity_id,name,area,device_class,unit\n" + "".join(rows)


def activities(count):
    return "activity,start,end\n" + "".join(f"a{n},2027-01-13T10:00Z,2027-01-13T11:00Z\n" for n in range(count))


@pytest.fixture
def capped(tmp_path):
    """Runs a command under the cap. A number in place of a file's text makes a sparse file of that size."""

    def run(command, **files):
        for name, content in ({"history": motions(1), "entities": areas(1), "labels": activities(1)} | files).items():
            (tmp_path / name).write_text(content if isinstance(content, str) else "")
            if isinstance(content, int):
                os.truncate(tmp_path / name, content)
        cap = [
            "sh",
            "-c",
            f'ulimit -v {2 * GIB // 1024} && exec "$0" "$@"',
            Path(sys.executable).with_name("meanwhile"),
        ]
        return subprocess.run([*cap, *command.split()], cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


@pytest.mark.parametrize(
    ("command", "files", "message"),
    [
        (TRAIN, {"history": motions(1001)}, "1,001 inputs are more than the limit of 1,000"),
        (TRAIN, {"history": motions(101), "entities": areas(101)}, "101 areas are more than the limit of 100"),
        (RECOGNIZE, {"history": motions(101), "entities": areas(101)}, "101 areas are more than the limit of 100"),
        (TRAIN, {"labels": activities(65)}, "65 activities are more than the limit of 64"),
        (f"{TRAIN} --config options", {"labels": activities(64), "options": SIGN}, "65 activities are more than"),
        (TRAIN, {"history": HISTORY + CHOICES}, "2,000 inputs and states of enumerated inputs are more than the limit"),
        (TRAIN, {"history": 4 * GIB + 1}, "limit of 4 GiB"),
        (TRAIN, {"history": 3 * GIB}, "is no row of CSV"),
        (TRAIN, {"history": motions(1) + "light.a,on,2037-02-01T00:00Z"}, "limit of 10 years"),
        (f"{RECOGNIZE} --model model", {"model": 3 * GIB}, "limit of 12 MiB"),
        (f"{TRAIN} --config options", {"options": 3 * GIB}, "limit of 1 MiB"),
        ("import casas data --out out", {"data": 3 * GIB}, "no line of a data set"),
    ],
)
def test_a_job_above_a_limit_is_refused(capped, command, files, message):
    done = capped(command, **files)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr


def test_ten_empty_years_fit(capped):
    done = capped(RECOGNIZE, history=motions(1) + "binary_sensor.kitchen_motion_0,off,2037-01-01T00:00Z")
    assert done.returncode == 0, done.stderr
