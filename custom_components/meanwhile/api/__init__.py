"""The sidebar panel and the card: their scripts, and the endpoints that the panel and `retrain` call."""

from pathlib import Path

from homeassistant.components import frontend, panel_custom
from homeassistant.components.http import StaticPathConfig  # type: ignore[attr-defined]
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.loader import async_get_integration

from ..const import DOMAIN
from .endpoints import Endpoints
from .today import Today

_SCRIPTS = f"/{DOMAIN}_frontend"


async def async_serve(hass: HomeAssistant) -> None:
    hass.http.register_view(Today)
    hass.http.register_view(Endpoints)
    built = Path(__file__).parent.parent / "frontend"
    await hass.http.async_register_static_paths([StaticPathConfig(_SCRIPTS, str(built))])


async def async_show(hass: HomeAssistant, entry: ConfigEntry) -> None:
    if frontend.DOMAIN not in hass.config.components:
        return
    version = (await async_get_integration(hass, DOMAIN)).version  # so that a browser's copy is not kept past an update
    panel, card = (f"{_SCRIPTS}/{name}.js?v={version}" for name in ("panel", "card"))
    await panel_custom.async_register_panel(
        hass, DOMAIN, "meanwhile-panel", "Meanwhile", "mdi:chart-timeline", module_url=panel, require_admin=True
    )
    frontend.add_extra_js_url(hass, card)
    entry.async_on_unload(lambda: frontend.async_remove_panel(hass, DOMAIN))
    entry.async_on_unload(lambda: frontend.remove_extra_js_url(hass, card))
