"""All under /api/meanwhile. The journal is a record of a household's life, so each needs an administrator."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

import probatio
from aiohttp import web
from homeassistant.components.http.decorators import require_admin
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers.http import KEY_HASS, HomeAssistantView

from ..const import DOMAIN
from ..engine.core.errors import MeanwhileError
from ..storage.database import FAILURES
from . import day, editing, exports, teaching
from .call import Call, RefusedError

Handler = Callable[[Call], Awaitable[Any]]

HANDLERS: dict[tuple[str, str], Handler] = {
    ("GET", "day"): day.day,
    ("GET", "replay"): day.replay,
    ("GET", "why"): day.why,
    ("POST", "labels"): editing.change_labels,
    ("POST", "edit"): editing.edit,
    ("POST", "answer"): editing.answer,
    ("POST", "activity"): day.add_activity,
    ("GET", "questions"): teaching.questions,
    ("GET", "report"): teaching.report,
    ("POST", "roll_back"): teaching.roll_back,
    ("POST", "model.meanwhile"): teaching.install,
    ("GET", "model.meanwhile"): exports.model,
    ("GET", "history.csv"): exports.history,
    ("GET", "labels.csv"): exports.labels,
    ("GET", "entities.csv"): exports.entities,
    ("GET", "settings.yaml"): exports.settings,
}


class Endpoints(HomeAssistantView):
    url = f"/api/{DOMAIN}/{{what}}"
    name = f"api:{DOMAIN}"

    @require_admin
    async def get(self, request: web.Request, what: str) -> web.Response:
        hass, handler = request.app[KEY_HASS], HANDLERS.get((request.method, what))
        if handler is None:
            return self.json_message("there is no such endpoint", HTTPStatus.NOT_FOUND)
        if not (entries := hass.config_entries.async_loaded_entries(DOMAIN)):
            return self.json_message("Meanwhile is not running", HTTPStatus.SERVICE_UNAVAILABLE)
        try:
            answer = await handler(Call(hass, entries[0], request))
        except RefusedError as error:
            return self.json_message(str(error), error.status)
        except (MeanwhileError, ServiceValidationError, probatio.Invalid, ValueError) as error:
            return self.json_message(str(error), HTTPStatus.BAD_REQUEST)
        except (HomeAssistantError, *FAILURES) as error:
            return self.json_message(str(error), HTTPStatus.INTERNAL_SERVER_ERROR)
        response = answer if isinstance(answer, web.Response) else self.json(answer)
        response.headers["Cache-Control"] = "no-store"
        return response

    post = get
