"""Today's stretches for the dashboard card. They tell no more than the timeline calendar, so its readers may ask."""

from http import HTTPStatus

from aiohttp import web
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components.http.const import KEY_HASS_USER
from homeassistant.const import Platform
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.http import KEY_HASS, HomeAssistantView
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..engine.core.periods import Period, Periods
from ..runtime.corrected_timeline import async_corrected_timeline
from .call import Call, bounds_of


class Today(HomeAssistantView):
    url = f"/api/{DOMAIN}/today"
    name = f"api:{DOMAIN}:today"

    async def get(self, request: web.Request) -> web.Response:
        hass = request.app[KEY_HASS]
        entries = hass.config_entries.async_loaded_entries(DOMAIN)
        calendar = er.async_get(hass).async_get_entity_id(Platform.CALENDAR, DOMAIN, "timeline")
        if not (entries and calendar and hass.states.get(calendar)):
            return self.json_message("the timeline calendar is not there", HTTPStatus.NOT_FOUND)
        if not request[KEY_HASS_USER].permissions.check_entity(calendar, POLICY_READ):
            # Home Assistant would count a 401 as a failed login.
            return self.json_message("the timeline calendar is not yours to read", HTTPStatus.FORBIDDEN)
        day, activities = bounds_of(dt_util.now().date()), Call(hass, entries[0], request).activities
        try:
            episodes, _ = await async_corrected_timeline(hass, entries[0], *day)
        except HomeAssistantError as error:
            return self.json_message(str(error), HTTPStatus.INTERNAL_SERVER_ERROR)

        def rows(activity: str, periods: list[Period]) -> list[dict[str, object]]:
            today = Periods(periods) & Periods([day]) if activity in activities else ()
            return [{"activity": activity, "start": start, "end": end} for start, end in today]

        answer = {
            "start": day[0],
            "end": day[1],
            "activities": [{"id": key, "name": activity.name} for key, activity in activities.items()],
            "stretches": [row for episode in episodes for row in rows(episode.activity, episode.stretches)],
            "pauses": [row for episode in episodes for row in rows(episode.activity, episode.pauses)],
        }
        return self.json(answer, headers={"Cache-Control": "no-store"})
