"""Decorators that turn a function of the loaded entry into the handler of a WebSocket command."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.const import AsyncWebSocketCommandHandler
from homeassistant.core import HomeAssistant

from ..const import DOMAIN
from ..runtime.data import MeanwhileConfigEntry
from .errors import EXPECTED_ERRORS, NotRunningError, as_api_error

type Message = dict[str, Any]
type EntryHandler = Callable[[HomeAssistant, MeanwhileConfigEntry, Message], Awaitable[object]]


def loaded_entry(hass: HomeAssistant) -> MeanwhileConfigEntry:
    if not (entries := hass.config_entries.async_loaded_entries(DOMAIN)):
        raise NotRunningError(translation_domain=DOMAIN, translation_key="not_running")
    return entries[0]


def with_entry(handler: EntryHandler) -> AsyncWebSocketCommandHandler:
    """Call the handler with the loaded entry, and send its result or its error.

    Home Assistant's own error handling would log every refusal as an error.
    """

    @wraps(handler)
    async def respond(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
        try:
            connection.send_result(msg["id"], await handler(hass, loaded_entry(hass), msg))
        except EXPECTED_ERRORS as cause:
            error = as_api_error(cause)
            connection.send_error(
                msg["id"],
                error.code,
                str(error),
                translation_domain=error.translation_domain,
                translation_key=error.translation_key,
                translation_placeholders=error.translation_placeholders,
            )

    return respond


def cancel_on_close(handler: AsyncWebSocketCommandHandler) -> AsyncWebSocketCommandHandler:
    """Stop a long computation when the client's connection closes."""

    @wraps(handler)
    async def respond(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
        if task := asyncio.current_task():
            connection.subscriptions[msg["id"]] = task.cancel
        try:
            await handler(hass, connection, msg)
        finally:
            connection.subscriptions.pop(msg["id"], None)

    return respond
