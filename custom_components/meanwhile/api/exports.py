"""The files that `meanwhile train` reads. Entities appear under their present ids."""

from collections.abc import Iterable, Mapping, Sequence
from http import HTTPStatus
from typing import Any

import probatio
import yaml
from aiohttp import web
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.http import HomeAssistantView

from ..config.discovery import model_of
from ..config.entry import inputs_of
from ..config.ids import entity_id_of
from ..const import DOMAIN
from ..engine.core.activities import REVIEWED, default_max_pause, id_for
from ..engine.core.csv_text import as_csv, iso
from ..engine.core.known_activities import STARTER_ACTIVITIES
from ..engine.core.times import DAY
from ..engine.inputs.input import Input
from ..engine.learning.labels import labelled_periods
from ..runtime.clock import now
from ..runtime.data import MeanwhileConfigEntry, MeanwhileData
from ..storage.journal import days_needed_for
from ..storage.labels import LabelStore
from .file_view import admin_method

_ROWS_PER_PAGE = 50_000
_BEFORE_ALL_DAYS = -1
_ENTITY_COLUMNS = "entity_id", "name", "area", "device_class", "unit", "role", "person", "platform", "model"
_HISTORY_QUERY = probatio.Schema(
    {
        probatio.Optional("after", default=""): probatio.Any("", probatio.Coerce(int)),
        probatio.Optional("labelled"): str,
    }
)


class HistoryView(HomeAssistantView):
    """The journal, in pages of whole days. The header Meanwhile-Next gives the next page's `after`, if there is one."""

    url = f"/api/{DOMAIN}/history.csv"
    name = f"api:{DOMAIN}:history"

    @admin_method
    async def get(self, hass: HomeAssistant, entry: MeanwhileConfigEntry, request: web.Request) -> web.Response:
        try:
            query = _HISTORY_QUERY(dict(request.query))
        except probatio.Invalid as error:
            return self.json_message(str(error), HTTPStatus.BAD_REQUEST)
        data, inputs = entry.runtime_data, _inputs_by_entity_id(hass, entry)
        after = _BEFORE_ALL_DAYS if query["after"] == "" else query["after"]
        await data.journal_writer.async_flush()
        days = await hass.async_add_executor_job(
            lambda: _labelled_days(data) if "labelled" in query else data.journal.days()
        )
        return await hass.async_add_executor_job(_history_page, data, inputs, days, after)


class LabelsView(HomeAssistantView):
    url = f"/api/{DOMAIN}/labels.csv"
    name = f"api:{DOMAIN}:labels"

    @admin_method
    async def get(self, hass: HomeAssistant, entry: MeanwhileConfigEntry, request: web.Request) -> web.Response:
        data = entry.runtime_data
        return await hass.async_add_executor_job(_labels_table, data.labels, data.names, now())


class EntitiesView(HomeAssistantView):
    url = f"/api/{DOMAIN}/entities.csv"
    name = f"api:{DOMAIN}:entities"

    @admin_method
    async def get(self, hass: HomeAssistant, entry: MeanwhileConfigEntry, request: web.Request) -> web.Response:
        units = entry.runtime_data.resolved.unit_by_reference
        rows = [
            _entity_row(hass, entity_id, source, units.get(source.key, source.unit))
            for entity_id, source in _inputs_by_entity_id(hass, entry).items()
        ]
        return _csv_response([_ENTITY_COLUMNS, *rows])


class SettingsView(HomeAssistantView):
    """The options for `train --config`. Sure signs are left out, because the labels already hold their stretches."""

    url = f"/api/{DOMAIN}/settings.yaml"
    name = f"api:{DOMAIN}:settings"

    @admin_method
    async def get(self, hass: HomeAssistant, entry: MeanwhileConfigEntry, request: web.Request) -> web.Response:
        data = entry.runtime_data
        trainable = {*STARTER_ACTIVITIES, *await hass.async_add_executor_job(data.labels.names)}
        options: dict[str, Any] = {name: f"{name}.csv" for name in ("history", "labels", "entities")}
        options["time_zone"] = str(hass.config.time_zone)  # a zone from YAML is a subclass, which safe_dump refuses
        options["max_pause"] = {
            key: activity.max_pause / 60
            for key, activity in data.activities.items()
            if key in trainable and activity.max_pause != default_max_pause(key)
        }
        return web.Response(text=yaml.safe_dump(options, sort_keys=False), content_type="application/yaml")


def _inputs_by_entity_id(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> dict[str, Input]:
    """Inputs whose entity was deleted are left out."""
    inputs = inputs_of(entry)
    return {entity_id: source for key, source in inputs.items() if (entity_id := entity_id_of(hass, key))}


def _entity_row(hass: HomeAssistant, entity_id: str, source: Input, unit: str) -> tuple[str, ...]:
    person = (source.person and entity_id_of(hass, source.person)) or ""
    registered = er.async_get(hass).async_get(entity_id)
    platform, model = (registered.platform, model_of(hass, registered)) if registered else ("", "")
    return entity_id, source.name, source.area, "", unit, source.role, person, platform, model


def _labelled_days(data: MeanwhileData) -> list[int]:
    """The journal's days under labels, and its last day, so that an input newer than the labels is not left out."""
    days = data.journal.days()
    return sorted({*days} & {*days_needed_for(labelled_periods(data.labels.between())), *days[-1:]})


def _history_page(data: MeanwhileData, inputs: Mapping[str, Input], days: Sequence[int], after: int) -> web.Response:
    entity_ids, references, units = (
        [*inputs],
        [source.key for source in inputs.values()],
        data.resolved.unit_by_reference,
    )
    rows: list[Sequence[object]] = [] if after >= 0 else [("entity_id", "state", "last_changed", "by_automation")]
    remaining = [day for day in days if day > after]
    while remaining and len(rows) < _ROWS_PER_PAGE:
        day = remaining.pop(0)
        for time, number, state, by_automation in data.journal.read(references, day * DAY, (day + 1) * DAY, units):
            rows.append((entity_ids[number], state, iso(time), "true" if by_automation else ""))
        if remaining and remaining[0] > day + 1:  # mark the skipped days as a gap
            rows += [(entity_id, STATE_UNAVAILABLE, iso((day + 1) * DAY), "") for entity_id in entity_ids]
    response = _csv_response(rows)
    if remaining:
        response.headers.update({"Meanwhile-Next": str(day), "Meanwhile-Done": str(1 - len(remaining) / len(days))})
    return response


def _labels_table(store: LabelStore, current_names: dict[str, str], until: float) -> web.Response:
    names = store.names() | current_names | {REVIEWED: REVIEWED}
    rows = [
        (
            name if id_for(name) == label.activity else label.activity,  # a changed name may no longer give the id
            iso(label.start),
            iso(min(label.end, until)),
            str(label.happened).lower(),
            label.source,
            " ".join(label.covers or ()),
        )
        for label in store.between(end=until)
        # A review that covers nothing is left out, because a blank `covers` means every activity.
        if (name := names.get(label.activity, label.activity)) and label.covers != ()
    ]
    return _csv_response([("activity", "start", "end", "happened", "source", "covers"), *rows])


def _csv_response(rows: Iterable[Sequence[object]]) -> web.Response:
    return web.Response(text=as_csv(rows), content_type="text/csv")
