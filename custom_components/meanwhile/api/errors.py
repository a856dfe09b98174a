"""The errors that a command or a view answers with, and their WebSocket codes and HTTP statuses."""

from http import HTTPStatus

from homeassistant.exceptions import HomeAssistantError, ServiceValidationError

from ..const import DOMAIN
from ..engine.core.errors import MeanwhileError
from ..storage.database import STORAGE_ERRORS

EXPECTED_ERRORS = (HomeAssistantError, MeanwhileError, *STORAGE_ERRORS)


class ApiError(HomeAssistantError):
    code = "failed"
    status = HTTPStatus.INTERNAL_SERVER_ERROR


class RefusedError(ApiError):
    code = "refused"
    status = HTTPStatus.BAD_REQUEST


class ConflictError(ApiError):
    """The request is based on data that has changed since the client read it."""

    code = "conflict"
    status = HTTPStatus.CONFLICT


class NotRunningError(ApiError):
    code = "not_running"
    status = HTTPStatus.SERVICE_UNAVAILABLE


def as_api_error(error: Exception) -> ApiError:
    """Give one of EXPECTED_ERRORS a code, a status and a translation key."""
    if isinstance(error, ApiError):
        return error
    if isinstance(error, HomeAssistantError):
        return (RefusedError if isinstance(error, ServiceValidationError) else ApiError)(
            str(error),
            translation_domain=error.translation_domain,
            translation_key=error.translation_key,
            translation_placeholders=error.translation_placeholders,
        )
    cause = {"cause": str(error)}
    if isinstance(error, MeanwhileError):  # its message is written for the user, and needs no prefix
        return RefusedError(
            str(error), translation_domain=DOMAIN, translation_key="refused", translation_placeholders=cause
        )
    return ApiError(translation_domain=DOMAIN, translation_key="storage_failed", translation_placeholders=cause)
