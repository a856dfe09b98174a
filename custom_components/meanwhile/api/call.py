"""One request, with what its handler needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from http import HTTPStatus
from typing import Any

import probatio
from aiohttp import web
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..config.privacy import shown
from ..engine.core.activities import Activity
from ..engine.core.periods import Period
from ..runtime.data import MeanwhileConfigEntry, MeanwhileData

# In seconds, up to the year 2200. NaN is in no range.
TIME = probatio.All(probatio.Coerce(float), probatio.Range(min=0, max=7.3e9))


class RefusedError(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def bounds_of(day: date) -> Period:
    return dt_util.start_of_local_day(day).timestamp(), dt_util.start_of_local_day(day + timedelta(days=1)).timestamp()


@dataclass(frozen=True)
class Call:
    hass: HomeAssistant
    entry: MeanwhileConfigEntry
    request: web.Request

    @property
    def data(self) -> MeanwhileData:
        return self.entry.runtime_data

    @property
    def activities(self) -> dict[str, Activity]:
        """Without the private ones that the household has not chosen."""
        return {key: self.data.activities[key] for key in shown(self.hass, self.data.activities)}

    def query(self, fields: Mapping[Any, Any]) -> dict[str, Any]:
        return dict(probatio.Schema(fields, required=True)(dict(self.request.query)))

    async def body(self, fields: Mapping[Any, Any]) -> dict[str, Any]:
        return dict(probatio.Schema(fields, required=True)(await self.request.json()))
