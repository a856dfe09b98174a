"""The labels as an editable calendar."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from homeassistant.components.calendar import CalendarEntityDescription, CalendarEvent
from homeassistant.components.calendar.const import (
    EVENT_END,
    EVENT_RRULE,
    EVENT_START,
    EVENT_SUMMARY,
    CalendarEntityFeature,
)
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util import dt as dt_util

from ..config.privacy import visible_activities
from ..const import DOMAIN
from ..engine.core.activities import REVIEWED, id_for, name_for
from ..engine.learning.labels import Label, Source
from ..runtime.live_state import LiveState
from ..runtime.reviews import review_until_now
from ..services import unknown_activity_error
from ..storage.labels import LabelStore
from .base import MeanwhileCalendar, local_time, timed_event


class LabelsCalendar(MeanwhileCalendar):
    _attr_supported_features = (
        CalendarEntityFeature.CREATE_EVENT | CalendarEntityFeature.UPDATE_EVENT | CalendarEntityFeature.DELETE_EVENT
    )

    def __init__(self, live: LiveState, description: CalendarEntityDescription, store: LabelStore) -> None:
        super().__init__(live, description)
        self._store = store

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        labels = await self._store.async_between(start_date.timestamp(), end_date.timestamp())
        names, visible = self._live.names, visible_activities(hass, {label.activity for label in labels})
        return await hass.async_add_executor_job(
            lambda: [
                _calendar_event(label, names.get(label.activity) or name_for(label.activity))
                for label in labels
                if label.happened and label.activity in visible
            ]
        )

    async def async_create_event(self, **kwargs: Any) -> None:
        await self._store.async_add(self._label_from(kwargs))

    async def async_update_event(
        self, uid: str, event: dict[str, Any], recurrence_id: str | None = None, recurrence_range: str | None = None
    ) -> None:
        await self._store.async_add(self._label_from(event), replacing=uid)

    async def async_delete_event(
        self, uid: str, recurrence_id: str | None = None, recurrence_range: str | None = None
    ) -> None:
        await self._store.async_change([], [uid])

    def _label_from(self, event: Mapping[str, Any]) -> Label:
        """The event's summary is an activity's name or id, or "reviewed"."""
        if event.get(EVENT_RRULE):
            raise ServiceValidationError(translation_domain=DOMAIN, translation_key="no_repeats")
        names, summary = self._live.names, id_for(event[EVENT_SUMMARY])
        activity = {id_for(name): key for key, name in names.items()}.get(summary, summary)
        if activity not in (*names, REVIEWED):
            raise unknown_activity_error(event[EVENT_SUMMARY], names)
        label = Label(activity, _timestamp(event[EVENT_START]), _timestamp(event[EVENT_END]), source=Source.CALENDAR)
        return review_until_now(label, visible_activities(self.hass, names)) if activity == REVIEWED else label


def _timestamp(time: date | datetime) -> float:
    return (time if isinstance(time, datetime) else dt_util.start_of_local_day(time)).timestamp()


def _calendar_event(label: Label, name: str) -> CalendarEvent:
    """A label from midnight to midnight becomes an all-day event."""
    start, end = local_time(label.start), local_time(label.end)
    if all(time == dt_util.start_of_local_day(time) for time in (start, end)):
        return CalendarEvent(start.date(), end.date(), name, uid=label.id)
    return timed_event(label.start, label.end, name, label.id)
