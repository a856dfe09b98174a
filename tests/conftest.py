"""One simulated household, and one model trained on it by the real command, serve every test."""

import asyncio
import fcntl
import json
import math
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import custom_components  # noqa: F401  (before Home Assistant's test plugin can shadow it)
from meanwhile.engine.model.model_file import read_model
from meanwhile.trainer.cli import main
from meanwhile.trainer.io.history import read_history
from meanwhile.trainer.simulator.demo import demo_household

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

FIRST_DAY = datetime(2027, 1, 4, tzinfo=UTC).timestamp()


@pytest.fixture(autouse=True)
async def enable_event_loop_debug():
    """Replaces Home Assistant's fixture. The loop still refuses calls from other threads.

    Futures and callbacks ask `get_debug` whether to record their stack, which is much of a test's time.
    """
    loop = asyncio.get_running_loop()
    loop.set_debug(True)
    loop.get_debug = lambda: False
    loop.slow_callback_duration = math.inf  # or every move of the frozen clock is logged as a slow callback


@pytest.fixture(scope="session")
def household():
    return demo_household(FIRST_DAY, days=16, seed=1)


@pytest.fixture(scope="session")
def home(household, tmp_path_factory):
    """The household's files."""
    folder = tmp_path_factory.mktemp("home")
    household.write(folder)
    files = {name: folder / f"{name}.csv" for name in ("history", "labels", "entities")}
    arguments = [part for name, path in files.items() for part in (f"--{name}", path)]
    return SimpleNamespace(**files, folder=folder, arguments=[*arguments, "--time-zone", "UTC"])


@pytest.fixture(scope="session")
def trained(home, tmp_path_factory, worker_id):
    """Once for all of a run's processes, because it takes over a minute."""
    own = tmp_path_factory.getbasetemp()
    folder = own if worker_id == "master" else own.parent
    model, checkpoint, printed = folder / "model.meanwhile", folder / "checkpoint", folder / "printed.json"
    with (folder / "training.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not printed.exists():
            command = [Path(sys.executable).with_name("meanwhile"), "train", *home.arguments, "--effort", "0.5"]
            done = subprocess.run(
                [*command, "--out", model, "--checkpoint", checkpoint], capture_output=True, text=True, check=False
            )
            assert done.returncode == 0, done.stderr
            printed.write_text(json.dumps({"stdout": done.stdout, "stderr": done.stderr}))
    return SimpleNamespace(path=model, checkpoint=checkpoint, **json.loads(printed.read_text()))


@pytest.fixture(scope="session")
def model(trained):
    return read_model(trained.path)


@pytest.fixture(scope="session")
def last_day(home, household):
    """The history of the day that has no labels."""
    return read_history(home.history, UTC).since(household.end - 86400)


@pytest.fixture
def meanwhile():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
