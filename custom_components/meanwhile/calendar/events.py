"""What the two calendars share."""

from datetime import datetime

from homeassistant.components.calendar import CalendarEvent
from homeassistant.util import dt as dt_util


def local(time: float) -> datetime:
    return dt_util.as_local(dt_util.utc_from_timestamp(time))


def timed_event(start: float, end: float, summary: str, uid: str) -> CalendarEvent:
    # Home Assistant checks the length by the local clock, and so would refuse 02:40 CEST to 02:10 CET.
    event = CalendarEvent(local(start), local(start), summary, uid=uid)
    event.end = local(end)
    return event
