"""A decorator for the HTTP views. Files travel over HTTP, because a WebSocket message holds at most 4 MiB."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from aiohttp import hdrs, web
from homeassistant.components.http.decorators import require_admin
from homeassistant.core import HomeAssistant
from homeassistant.helpers.http import KEY_HASS, HomeAssistantView

from ..runtime.data import MeanwhileConfigEntry
from .commands import loaded_entry
from .errors import EXPECTED_ERRORS, as_api_error


def admin_method[View: HomeAssistantView](
    method: Callable[[View, HomeAssistant, MeanwhileConfigEntry, web.Request], Awaitable[web.Response]],
) -> Callable[[View, web.Request], Coroutine[Any, Any, web.Response]]:
    """Require an administrator, call the method with the loaded entry, and answer an error with its message."""

    async def respond(view: View, request: web.Request) -> web.Response:
        hass = request.app[KEY_HASS]
        try:
            response = await method(view, hass, loaded_entry(hass), request)
        except EXPECTED_ERRORS as cause:
            error = as_api_error(cause)
            return view.json_message(str(error), error.status, error.translation_key)
        response.headers[hdrs.CACHE_CONTROL] = "no-store"
        return response

    return require_admin(respond)
