"""Starts Home Assistant from a fresh folder, with the integration installed as HACS would install it."""

import json
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from meanwhile import engine
from meanwhile.engine.core.errors import MeanwhileError

LOOPBACK = "127.0.0.1"
_INTEGRATION = Path(engine.__file__).parent.parent
_TIMEOUT_S = 120


def check_can_serve(port: int) -> None:
    if not (find_spec("homeassistant") and (_INTEGRATION / "manifest.json").exists()):
        raise MeanwhileError(
            "this needs Home Assistant; in a clone of the project, run: uv run --group dev meanwhile demo --serve"
        )
    free_port(port)


def free_port(wanted: int = 0) -> int:
    """Return `wanted` if that port is free, or any free port for 0."""
    try:
        with socket.create_server((LOOPBACK, wanted)) as listener:
            return int(listener.getsockname()[1])
    except OSError as error:
        raise MeanwhileError(f"port {wanted} is in use; choose another with --port") from error


def write_config(folder: Path, port: int, configuration: Mapping[str, Any]) -> None:
    """Write a configuration folder. `default_config` is left out, because its discovery scans the network."""
    shutil.copytree(_INTEGRATION, folder / "custom_components/meanwhile", ignore=shutil.ignore_patterns("__pycache__"))
    basics: dict[str, Any] = {"frontend": {}, "history": {}, "logbook": {}, "recorder": {"commit_interval": 1}}
    (folder / "configuration.yaml").write_text(yaml.safe_dump({**basics, **configuration}))
    http = {
        "server_host": [LOOPBACK],
        "server_port": port,
        "cors_allowed_origins": [],
        "login_attempts_threshold": -1,
        "ip_ban_enabled": True,
        "ssl_profile": "modern",
        "use_x_frame_options": True,
    }
    _write_storage(folder, "http", (2, 2), {"stable": http, "pending": None, "yaml_migration_done": True})
    # Finishing these steps would set up integrations that go online.
    _write_storage(folder, "onboarding", (4, 1), {"done": ["core_config", "analytics", "integration"]})


@contextmanager
def running(folder: Path, port: int, environment: Mapping[str, str] | None = None) -> Iterator[None]:
    """Run Home Assistant on the folder for the length of the block."""
    command = [sys.executable, "-P", "-m", "homeassistant", "--config", str(folder), "--skip-pip"]
    with (folder / "output.log").open("ab") as log:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment)
    try:
        deadline = time.monotonic() + _TIMEOUT_S
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise MeanwhileError(f"Home Assistant did not start:\n{(folder / 'output.log').read_text()[-2000:]}")
            time.sleep(0.2)
        yield
    finally:
        process.terminate()
        try:
            process.wait(_TIMEOUT_S)
        finally:
            process.kill()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def _write_storage(folder: Path, key: str, version: tuple[int, int], data: Mapping[str, Any]) -> None:
    (folder / ".storage").mkdir(exist_ok=True)
    stored = {"key": key, "version": version[0], "minor_version": version[1], "data": data}
    (folder / ".storage" / key).write_text(json.dumps(stored))
