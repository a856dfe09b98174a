"""The folder that HACS copies."""

import json
import re
import sys
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

import yaml
from homeassistant import components
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from custom_components import meanwhile

FOLDER = Path(meanwhile.__file__).parent
REQUIREMENTS = json.loads((FOLDER / "manifest.json").read_text())["requirements"]


def with_all_that_they_need(requirements):
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield (package := distribution(requirement.name))
            yield from with_all_that_they_need(package.requires or ())


def test_nothing_but_numpy_needs_a_wheel_for_the_machine():
    packages = with_all_that_they_need(REQUIREMENTS)
    assert {package.name for package in packages if "-none-any" not in package.read_text("WHEEL")} == {"numpy"}


def test_the_manifest_lists_what_is_imported_unless_home_assistant_itself_requires_it():
    """hassfest refuses the latter."""

    def names(requirements):
        return {canonicalize_name(Requirement(one).name) for one in requirements}

    code = "".join(path.read_text() for path in FOLDER.rglob("*.py"))
    modules = {*re.findall(r"^(?:from|import) (\w+)", code, re.MULTILINE)} - sys.stdlib_module_names - {"homeassistant"}
    providers = packages_distributions()
    imported = names(package for module in modules for package in providers[module] if "types" not in package)
    assert names(REQUIREMENTS) == imported - names(distribution("homeassistant").requires)


def test_each_error_that_the_code_names_has_its_words():
    messages = json.loads((FOLDER / "translations/en.json").read_text())["exceptions"]
    code = "".join(path.read_text() for path in FOLDER.rglob("*.py"))
    named = set(re.findall(r'translation_domain=DOMAIN,\s*translation_key="(\w+)"', code))
    assert named
    assert named <= messages.keys()


def test_each_rule_of_the_quality_scale_is_answered():
    ours, theirs = (
        yaml.safe_load((folder / "quality_scale.yaml").read_text())["rules"]
        for folder in (FOLDER, Path(components.__file__).with_name("airgradient"))
    )
    assert theirs.keys() <= ours.keys()
