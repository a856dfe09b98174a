"""The panel's and the card's back end: WebSocket commands, HTTP views for files, and the scripts.

The journal is a record of a household's life, so everything but the card's data needs an administrator.
"""

from pathlib import Path

from homeassistant.components import frontend, panel_custom
from homeassistant.components.http import StaticPathConfig  # type: ignore[attr-defined]
from homeassistant.components.websocket_api import async_register_command
from homeassistant.core import HomeAssistant, callback
from homeassistant.loader import async_get_integration
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from . import activities, card, changes, day, explanation, exports, labels, learning, model, questions, report

_COMMANDS = (
    activities.ws_add_activity,
    card.ws_subscribe_today,
    changes.ws_subscribe,
    day.ws_bars,
    day.ws_day,
    day.ws_replay,
    explanation.ws_why,
    labels.ws_answer,
    labels.ws_edit,
    labels.ws_labels,
    learning.ws_learning,
    learning.ws_reset_learning,
    learning.ws_switch_learning,
    model.ws_roll_back,
    questions.ws_questions,
    report.ws_report,
)
VIEWS = exports.EntitiesView, exports.HistoryView, exports.LabelsView, exports.SettingsView, model.ModelView

_SCRIPTS_URL = f"/{DOMAIN}_frontend"
_CARD_URL: HassKey[str] = HassKey(f"{DOMAIN}_card_url")  # set while the panel and the card are registered


async def async_setup_api(hass: HomeAssistant) -> None:
    for command in _COMMANDS:
        async_register_command(hass, command)
    for view in VIEWS:
        hass.http.register_view(view)
    scripts = Path(__file__).parent.parent / "frontend"
    await hass.http.async_register_static_paths([StaticPathConfig(_SCRIPTS_URL, str(scripts))])


async def async_register_frontend(hass: HomeAssistant) -> None:
    """Show the panel and offer the card. Both stay through a reload, or Home Assistant would close the open panel."""
    if frontend.DOMAIN not in hass.config.components or _CARD_URL in hass.data:
        return
    version = (await async_get_integration(hass, DOMAIN)).version  # so that an update bypasses the browser's cache
    panel_url, card_url = (f"{_SCRIPTS_URL}/{name}.js?v={version}" for name in ("panel", "card"))
    await panel_custom.async_register_panel(
        hass, DOMAIN, "meanwhile-panel", "Meanwhile", "mdi:chart-timeline", module_url=panel_url, require_admin=True
    )
    frontend.add_extra_js_url(hass, card_url)
    hass.data[_CARD_URL] = card_url


@callback
def async_remove_frontend(hass: HomeAssistant) -> None:
    if card_url := hass.data.pop(_CARD_URL, None):
        frontend.async_remove_panel(hass, DOMAIN)
        frontend.remove_extra_js_url(hass, card_url)
