"""What the device knows, as the files that `meanwhile train` reads. Entities have their present ids."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import probatio
import yaml
from aiohttp import web
from homeassistant.const import STATE_UNAVAILABLE

from ..config.discovery import entity_id_of
from ..config.entry import inputs_of
from ..engine.core.activities import REVIEWED, default_max_pause, id_for
from ..engine.core.csv_text import as_csv, iso
from ..engine.core.known_activities import STARTER_ACTIVITIES
from ..engine.core.times import DAY
from ..engine.inputs.input import Input
from ..engine.learning.labels import periods_under
from ..runtime.clock import now
from ..storage.journal import days_under
from .call import Call

_ROWS_A_PAGE = 50_000


def _inputs(call: Call) -> dict[str, Input]:
    """By entity id, without those that were deleted."""
    return {entity_id: one for key, one in inputs_of(call.entry).items() if (entity_id := entity_id_of(call.hass, key))}


def _csv(rows: Iterable[Sequence[object]]) -> web.Response:
    return web.Response(text=as_csv(rows), content_type="text/csv")


async def history(call: Call) -> web.Response:
    """In pages of whole days. The header Meanwhile-Next is the `after` of the next page, if there is one."""
    asked = call.query({probatio.Optional("after", default=""): str, probatio.Optional("labelled"): str})
    after, data, inputs = int(asked["after"] or -1), call.data, _inputs(call)
    journal, entity_ids, references = data.journal, [*inputs], [one.entity_id for one in inputs.values()]
    units = data.resolved.units
    await data.journal_writer.async_write()

    def page() -> web.Response:
        days = journal.days()
        if "labelled" in asked:  # the last day too, or an input that is newer than the labels would be left out
            days = sorted({*days} & {*days_under(periods_under(data.labels.between())), *days[-1:]})
        rows: list[Sequence[object]] = [] if after >= 0 else [("entity_id", "state", "last_changed", "by_automation")]
        waiting = [day for day in days if day > after]
        while waiting and len(rows) < _ROWS_A_PAGE:
            day = waiting.pop(0)
            for time, number, state, by_automation in journal.read(references, day * DAY, (day + 1) * DAY, units):
                rows.append((entity_ids[number], state, iso(time), "true" if by_automation else ""))
            if waiting and waiting[0] > day + 1:  # the days that are left out are a gap
                rows += [(entity_id, STATE_UNAVAILABLE, iso((day + 1) * DAY), "") for entity_id in entity_ids]
        response = _csv(rows)
        if waiting:
            response.headers.update({"Meanwhile-Next": str(day), "Meanwhile-Done": str(1 - len(waiting) / len(days))})
        return response

    return await call.hass.async_add_executor_job(page)


async def labels(call: Call) -> web.Response:
    store, current, present = call.data.labels, call.data.names, now()

    def table() -> web.Response:
        names = store.names() | current | {REVIEWED: REVIEWED}
        rows = [
            # A name that has changed too much no longer gives the id.
            (
                name if id_for(name) == one.activity else one.activity,
                iso(one.start),
                iso(min(one.end, present)),
                str(one.happened).lower(),
                one.source,
                " ".join(one.covers or ()),
            )
            for one in store.between(end=present)
            if (name := names.get(one.activity, one.activity)) and one.covers != ()  # blank would mean all
        ]
        return _csv([("activity", "start", "end", "happened", "source", "covers"), *rows])

    return await call.hass.async_add_executor_job(table)


async def entities(call: Call) -> web.Response:
    units = call.data.resolved.units
    rows = [
        (key, one.name, one.area, "", units.get(one.entity_id, one.unit), one.role)
        for key, one in _inputs(call).items()
    ]
    return _csv([("entity_id", "name", "area", "device_class", "unit", "role"), *rows])


async def settings(call: Call) -> web.Response:
    """Sure signs are in the labels already."""
    trainable = {*STARTER_ACTIVITIES, *await call.hass.async_add_executor_job(call.data.labels.names)}
    options: dict[str, Any] = {name: f"{name}.csv" for name in ("history", "labels", "entities")}
    options["time_zone"] = str(call.hass.config.time_zone)  # from YAML it is a subclass
    options["max_pause"] = {
        key: activity.max_pause / 60
        for key, activity in call.data.activities.items()
        if key in trainable and activity.max_pause != default_max_pause(key)
    }
    return web.Response(text=yaml.safe_dump(options, sort_keys=False), content_type="application/yaml")


async def model(call: Call) -> web.Response:
    """The one that is running, without its sure signs."""
    running, references = call.data.resolved.model, call.data.resolved.references
    inputs = tuple(
        replace(source, entity_id=entity_id_of(call.hass, reference or "") or f"unknown.number_{number}")
        for number, (source, reference) in enumerate(zip(running.manifest.inputs, references, strict=False))
    )
    renamed = replace(running, manifest=replace(running.manifest, inputs=inputs, signs=()))
    return web.Response(body=await call.hass.async_add_executor_job(lambda: renamed.content))
