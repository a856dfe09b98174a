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
from homeassistant.util import dt as dt_util

from ..config.privacy import shown
from ..const import DOMAIN
from ..engine.core.activities import REVIEWED, id_for, name_for
from ..engine.learning.labels import Label, Source
from ..entity import MeanwhileEntity
from ..runtime.data import MeanwhileData
from ..runtime.reviews import review_until_now
from ..services import unknown_activity
from ..storage.labels import SIGNAL_LABELS
from .events import local, timed_event


class LabelsCalendar(MeanwhileEntity, CalendarEntity):
    _attr_translation_key = "labels"
    # Home Assistant does not tell a calendar who edits it, so every user could change an administrator's labels.
    _attr_entity_registry_enabled_default = False
    _attr_supported_features = (
        CalendarEntityFeature.CREATE_EVENT | CalendarEntityFeature.UPDATE_EVENT | CalendarEntityFeature.DELETE_EVENT
    )

    def __init__(self, data: MeanwhileData) -> None:
        super().__init__(data, Platform.CALENDAR, "labels")

    @property
    def event(self) -> None:
        """Its state would only repeat the activities'."""

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self._write_on(SIGNAL_LABELS)

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        labels = await self._data.labels.async_between(start_date.timestamp(), end_date.timestamp())
        names, visible = self._data.names, shown(hass, {label.activity for label in labels})
        return await hass.async_add_executor_job(
            lambda: [
                _entry(label, names.get(label.activity) or name_for(label.activity))
                for label in labels
                if label.happened and label.activity in visible
            ]
        )

    async def async_create_event(self, **kwargs: Any) -> None:
        await self._data.labels.async_say(self._label(kwargs))

    async def async_update_event(
        self, uid: str, event: dict[str, Any], recurrence_id: str | None = None, recurrence_range: str | None = None
    ) -> None:
        await self._data.labels.async_say(self._label(event), replacing=uid)

    async def async_delete_event(
        self, uid: str, recurrence_id: str | None = None, recurrence_range: str | None = None
    ) -> None:
        await self._data.labels.async_change([], [uid])

    def _label(self, event: Mapping[str, Any]) -> Label:
        if event.get(EVENT_RRULE):
            raise ServiceValidationError(translation_domain=DOMAIN, translation_key="no_repeats")
        ids = {id_for(name): key for key, name in self._data.names.items()}
        activity = ids.get(given := id_for(event[EVENT_SUMMARY]), given)
        if activity not in (*self._data.activities, REVIEWED):
            raise unknown_activity(self._data, event[EVENT_SUMMARY])
        label = Label(activity, _seconds(event[EVENT_START]), _seconds(event[EVENT_END]), source=Source.CALENDAR)
        return review_until_now(label, shown(self.hass, self._data.activities)) if activity == REVIEWED else label


def _seconds(moment: date | datetime) -> float:
    return (moment if isinstance(moment, datetime) else dt_util.start_of_local_day(moment)).timestamp()


def _entry(label: Label, name: str) -> CalendarEvent:
    """Whole days are shown as such."""
    start, end = local(label.start), local(label.end)
    if all(moment == dt_util.start_of_local_day(moment) for moment in (start, end)):
        return CalendarEvent(start.date(), end.date(), name, uid=label.id)
    return timed_event(label.start, label.end, name, label.id)
