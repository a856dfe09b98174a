"""The base class of the two calendars, and the conversion of times to calendar events."""

from datetime import datetime

from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.const import Platform
from homeassistant.util import dt as dt_util

from ..entity import MeanwhileEntity
from ..storage.labels import SIGNAL_LABELS


class MeanwhileCalendar(MeanwhileEntity, CalendarEntity):
    domain = Platform.CALENDAR

    @property
    def event(self) -> None:
        """No event is ever current. The calendars are for the past, and the activities' entities show the present."""

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self._write_state_on(SIGNAL_LABELS)  # a state write makes an open calendar view reload


def local_time(time: float) -> datetime:
    return dt_util.as_local(dt_util.utc_from_timestamp(time))


def timed_event(start: float, end: float, summary: str, uid: str) -> CalendarEvent:
    # The end is set afterwards, because the constructor compares local times and would refuse 02:40 CEST to 02:10 CET.
    event = CalendarEvent(local_time(start), local_time(start), summary, uid=uid)
    event.end = local_time(end)
    return event
