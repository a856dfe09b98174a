"""Translated texts that the code has to put together itself: titles, and parts of descriptions."""

from typing import Protocol

from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_translations

from ..const import DOMAIN


class Translate(Protocol):
    def __call__(self, key: str, /, **placeholders: object) -> str: ...


async def async_get_translator(hass: HomeAssistant) -> Translate:
    """Return a function that formats a text of the translations' `common` section. Any thread may call it.

    The language is the installation's, because the backend does not know a user's. English is the fallback.
    """
    texts = await async_get_translations(hass, hass.config.language, "common", [DOMAIN])

    def translate(key: str, /, **placeholders: object) -> str:
        return texts[f"component.{DOMAIN}.common.{key}"].format(**placeholders)

    return translate
