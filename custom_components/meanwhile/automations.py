"""Puts the blueprints where Home Assistant looks for them. HACS copies only the integration's folder."""

from contextlib import suppress
from pathlib import Path

from homeassistant.components.automation.config import AUTOMATION_BLUEPRINT_SCHEMA
from homeassistant.components.automation.helpers import async_get_blueprints
from homeassistant.components.blueprint.errors import FileAlreadyExists
from homeassistant.components.blueprint.models import Blueprint
from homeassistant.core import HomeAssistant
from homeassistant.util.yaml import load_yaml_dict

from .const import DOMAIN, LOGGER


async def async_install_blueprints(hass: HomeAssistant, *, replace: bool) -> bool:
    """Gives whether they are there now."""
    installed = async_get_blueprints(hass)
    try:
        for name, blueprint in (await hass.async_add_executor_job(_read)).items():
            with suppress(FileAlreadyExists):
                await installed.async_add_blueprint(blueprint, f"{DOMAIN}/{name}", allow_override=replace)
    except OSError as error:
        LOGGER.error("The blueprints could not be saved: %s", error)
        return False
    return True


def _read() -> dict[str, Blueprint]:
    paths = sorted(Path(__file__).with_name("blueprints").glob("*.yaml"))
    return {path.name: Blueprint(load_yaml_dict(path), schema=AUTOMATION_BLUEPRINT_SCHEMA) for path in paths}
