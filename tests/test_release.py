"""What a release depends on, and the checks that guard it."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from meanwhile.engine.core.version import VERSION

ROOT = Path(__file__).parent.parent
INTEGRATION = Path("custom_components/meanwhile")
MANIFEST = json.loads((ROOT / INTEGRATION / "manifest.json").read_text())
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
URL = "https://forge.example/owner/meanwhile"


def test_there_is_one_version(meanwhile):
    assert MANIFEST["version"] == VERSION == ".".join(str(int(part)) for part in VERSION.split(".", 2))
    assert f"\n## {VERSION} (" in (ROOT / "CHANGELOG.md").read_text()
    assert meanwhile("--version").stdout.split()[-1] == VERSION


def test_the_manifest_is_in_hassfests_order_and_requires_what_the_command_does():
    assert list(MANIFEST) == ["domain", "name", *sorted(MANIFEST.keys() - {"domain", "name"})]
    assert {*MANIFEST["requirements"]} <= {one.partition(",")[0] for one in PROJECT["project"]["dependencies"]}


def test_the_wheel_lists_every_package():
    settings = PROJECT["tool"]["setuptools"]
    assert {*settings["packages"]} == {
        ".".join([name, *path.parent.relative_to(ROOT / folder).parts])
        for name, folder in settings["package-dir"].items()
        for path in (ROOT / folder).rglob("*.py")
    }


@pytest.mark.parametrize(
    ("tag", "heading", "changes", "said"),
    [
        ("v1.2.0", "1.2.0 (2027-02-01)", {}, "- New.\n"),
        ("v1.2.1", "1.2.0 (2027-02-01)", {}, "the tag must be v1.2.0\n"),
        ("v1.2.0", "1.2.0 (not released)", {}, "CHANGELOG.md needs a heading '## 1.2.0 (YYYY-MM-DD)'\n"),
        ("v1.2.0", "1.2.0 (2027-02-01)", {"issue_tracker": ""}, f"manifest.json: issue_tracker must be {URL}/issues\n"),
    ],
)
def test_only_a_finished_release_gets_its_notes(tmp_path, tag, heading, changes, said):
    manifest = {"version": "1.2.0", "documentation": URL, "issue_tracker": f"{URL}/issues", "codeowners": ["@owner"]}
    (tmp_path / INTEGRATION).mkdir(parents=True)
    (tmp_path / INTEGRATION / "manifest.json").write_text(json.dumps(manifest | changes))
    (tmp_path / "CHANGELOG.md").write_text(f"# Changelog\n\n## {heading}\n- New.\n\n## 1.1.0 (2027-01-01)\n- Old.\n")
    command = [sys.executable, ROOT / ".ci/release_notes.py", tag, URL]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.stdout + done.stderr, done.returncode) == (said, int(said != "- New.\n"))


def test_the_check_of_imports_finds_each_wrong_direction(tmp_path):
    sources = {f"meanwhile/{name}": name for name in ("trainer", "converter")}
    for copy, source in (sources | {"meanwhile/engine": INTEGRATION / "engine", INTEGRATION: INTEGRATION}).items():
        shutil.copytree(ROOT / source, tmp_path / copy, ignore=shutil.ignore_patterns("__pycache__"))
    wrong = {
        "meanwhile/converter/a": (
            "from meanwhile.trainer.data import input_detection",
            "meanwhile.trainer.data.input_detection",
        ),
        "meanwhile/engine/b": ("from meanwhile.converter import parity", "meanwhile.converter.parity"),
        "meanwhile/engine/c": ("def late():\n    import homeassistant.core", "homeassistant"),
        f"{INTEGRATION}/engine/d": ("import tensorflow", "tensorflow"),
        f"{INTEGRATION}/engine/e": ("from ..const import DOMAIN", "custom_components.meanwhile.const"),
        "meanwhile/engine/core/g": ("from ..features import steps", "meanwhile.engine.features.steps"),
        "meanwhile/trainer/io/h": ("from ..data import dataset", "meanwhile.trainer.data.dataset"),
        f"{INTEGRATION}/storage/i": ("from ..runtime import clock", "custom_components.meanwhile.runtime.clock"),
        f"{INTEGRATION}/f": ("from meanwhile.engine.core import limits", "meanwhile.engine.core.limits"),
    }
    for module, (line, _) in wrong.items():
        (tmp_path / f"{module}.py").write_text(line)
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache", ROOT / "pyproject.toml"]
    environment = os.environ | {"COLUMNS": "200"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    for module, (_, imported) in wrong.items():
        assert f"{module.replace('/', '.')} -> {imported} (" in done.stdout
