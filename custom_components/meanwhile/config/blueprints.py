"""Copies the blueprints into Home Assistant's blueprint folder, because HACS installs only the integration's."""

from pathlib import Path

from homeassistant.components.automation.const import DOMAIN as AUTOMATION
from homeassistant.components.automation.helpers import async_get_blueprints
from homeassistant.const import SERVICE_RELOAD
from homeassistant.core import HomeAssistant
from homeassistant.util.file import WriteError, write_utf8_file_atomic

from ..const import DOMAIN, LOGGER


async def async_install_blueprints(hass: HomeAssistant, *, replace: bool) -> bool:
    """Write the missing blueprints, and with `replace` those that differ too. Return whether that succeeded.

    Home Assistant's own `async_add_blueprint` reloads the automations after each file, and that reload can read the
    next file while it is half written.
    """
    installed = async_get_blueprints(hass)
    try:
        written = await hass.async_add_executor_job(_write_files, installed.blueprint_folder / DOMAIN, replace)
    except (OSError, WriteError) as error:
        LOGGER.error("The blueprints could not be saved: %s", error)
        return False
    await installed.async_reset_cache()
    if written and replace:
        await hass.services.async_call(AUTOMATION, SERVICE_RELOAD)
    return True


def _write_files(folder: Path, replace: bool) -> bool:
    """Return whether any file was written."""
    folder.mkdir(parents=True, exist_ok=True)
    written = False
    for shipped in Path(__file__).parent.with_name("blueprints").glob("*.yaml"):
        path, content = folder / shipped.name, shipped.read_bytes()
        if not path.exists() or (replace and path.read_bytes() != content):
            write_utf8_file_atomic(str(path), content, mode="wb")
            written = True
    return written
