"""The folder that HACS copies."""

import json
import re
import sys
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

import pytest
import yaml
from homeassistant import components
from homeassistant.helpers import config_validation as cv
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from custom_components import meanwhile
from custom_components.meanwhile.config import issues
from custom_components.meanwhile.engine.core.known_activities import STARTER_ACTIVITIES
from custom_components.meanwhile.engine.inputs.roles import ROLES

FOLDER = Path(meanwhile.__file__).parent
REQUIREMENTS = json.loads((FOLDER / "manifest.json").read_text())["requirements"]
TRANSLATIONS = json.loads((FOLDER / "translations/en.json").read_text())
CODE = "".join(path.read_text() for path in FOLDER.rglob("*.py"))


def texts_in(translations, path=()):
    for key, value in translations.items():
        if isinstance(value, dict):
            yield from texts_in(value, (*path, key))
        else:
            yield (*path, key), value


def with_dependencies(requirements):
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield (package := distribution(requirement.name))
            yield from with_dependencies(package.requires or ())


def test_nothing_but_numpy_needs_a_wheel_for_the_machine():
    packages = with_dependencies(REQUIREMENTS)
    assert {package.name for package in packages if "-none-any" not in package.read_text("WHEEL")} == {"numpy"}


def test_the_manifest_lists_what_is_imported_unless_home_assistant_itself_requires_it():
    """hassfest refuses a requirement that Home Assistant has itself."""

    def names(requirements):
        return {canonicalize_name(Requirement(one).name) for one in requirements}

    modules = {*re.findall(r"^(?:from|import) (\w+)", CODE, re.MULTILINE)} - sys.stdlib_module_names - {"homeassistant"}
    providers = packages_distributions()
    imported = names(package for module in modules for package in providers[module] if "types" not in package)
    assert names(REQUIREMENTS) == imported - names(distribution("homeassistant").requires)


def test_each_exception_that_the_code_raises_is_translated():
    keys = set(re.findall(r'translation_domain=DOMAIN,\s*translation_key="(\w+)"', CODE))
    assert keys
    assert keys <= TRANSLATIONS["exceptions"].keys()


def test_the_flows_errors_are_those_that_the_code_raises():
    raised = set(re.findall(r'(?:ConfigError|reraise_as)\("(\w+)"', CODE))
    assert raised == {path[-1] for path, _ in texts_in(TRANSLATIONS) if path[-2] == "error"}


def test_each_common_text_that_the_code_uses_is_translated():
    keys = set(re.findall(r"""translate\(["'](\w+)["']""", CODE))
    assert keys
    assert keys <= TRANSLATIONS["common"].keys()


@pytest.mark.parametrize(("prefix", "ids"), [("role_", ROLES), ("best_sensor_", STARTER_ACTIVITIES)])
def test_each_role_has_a_name_and_each_activity_a_recommended_sensor(prefix, ids):
    assert {key.removeprefix(prefix) for key in TRANSLATIONS["common"] if key.startswith(prefix)} == {*ids}


def test_each_issue_is_translated_and_has_a_fix_flow_if_it_is_fixable():
    fixable = {issue.id: issue.fixable for issue in vars(issues).values() if isinstance(issue, issues.Issue)}
    assert fixable == {key: "fix_flow" in texts for key, texts in TRANSLATIONS["issues"].items()}


def test_the_translations_follow_the_rules_of_hassfest():
    """`common` is flat, and no text has HTML, spaces at its ends or a placeholder in single quotes."""
    assert all(cv.slug(key) and isinstance(text, str) for key, text in TRANSLATIONS["common"].items())
    for path, text in texts_in(TRANSLATIONS):
        assert cv.string_with_no_html(text) == text.strip(), path
        assert not re.search(r"'{\w+}'", text), path


def test_each_rule_of_the_quality_scale_is_answered():
    ours, theirs = (
        yaml.safe_load((folder / "quality_scale.yaml").read_text())["rules"]
        for folder in (FOLDER, Path(components.__file__).with_name("airgradient"))
    )
    assert theirs.keys() <= ours.keys()
