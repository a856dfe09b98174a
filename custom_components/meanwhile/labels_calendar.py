"""The labels as a calendar, which can be edited."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.components.calendar.const import (
    EVENT_END,
    EVENT_RRULE,
    EVENT_START,
    EVENT_SUMMARY,
    CalendarEntityFeature,
)
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.util import dt as dt_util

from .const import DOMAIN
from .engine.activities import REVIEWED, id_for, name_for
from .entity import MeanwhileEntity, shown
from .household import Household
from .labels import SIGNAL_LABELS, Label, Source
from .services import unknown_activity


class LabelsCalendar(MeanwhileEntity, CalendarEntity):
    _attr_translation_key = "labels"
    _attr_supported_features = (
        CalendarEntityFeature.CREATE_EVENT | CalendarEntityFeature.UPDATE_EVENT | CalendarEntityFeature.DELETE_EVENT
    )

    def __init__(self, household: Household) -> None:
        super().__init__(household, Platform.CALENDAR, "labels")

    @property
    def event(self) -> None:
        """Its state would only repeat the activities'."""

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self.async_on_remove(async_dispatcher_connect(self.hass, SIGNAL_LABELS, self.async_write_ha_state))

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        labels = await self._household.labels.async_between(start_date.timestamp(), end_date.timestamp())
        names, visible = self._household.names, shown(hass, {label.activity for label in labels})
        return [
            CalendarEvent(*_times(label), names.get(label.activity) or name_for(label.activity), uid=label.id)
            for label in labels
            if label.happened and label.activity in visible
        ]

    async def async_create_event(self, **kwargs: Any) -> None:
        await self._household.labels.async_change([self._label(kwargs)])

    async def async_update_event(
        self, uid: str, event: dict[str, Any], recurrence_id: str | None = None, recurrence_range: str | None = None
    ) -> None:
        await self._household.labels.async_change([self._label(event)], [uid])

    async def async_delete_event(
        self, uid: str, recurrence_id: str | None = None, recurrence_range: str | None = None
    ) -> None:
        await self._household.labels.async_change([], [uid])

    def _label(self, event: Mapping[str, Any]) -> Label:
        if event.get(EVENT_RRULE):
            raise ServiceValidationError(translation_domain=DOMAIN, translation_key="no_repeats")
        ids = {id_for(name): key for key, name in self._household.names.items()}
        activity = ids.get(given := id_for(event[EVENT_SUMMARY]), given)
        if activity not in (*self._household.activities, REVIEWED):
            raise unknown_activity(self._household, event[EVENT_SUMMARY])
        return Label(activity, _seconds(event[EVENT_START]), _seconds(event[EVENT_END]), source=Source.CALENDAR)


def _seconds(moment: date | datetime) -> float:
    return (moment if isinstance(moment, datetime) else dt_util.start_of_local_day(moment)).timestamp()


def _times(label: Label) -> tuple[date | datetime, date | datetime]:
    """Whole days are shown as such."""
    start, end = (dt_util.as_local(dt_util.utc_from_timestamp(time)) for time in (label.start, label.end))
    whole = all(moment == dt_util.start_of_local_day(moment) for moment in (start, end))
    return (start.date(), end.date()) if whole else (start, end)
