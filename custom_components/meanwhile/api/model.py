"""Downloading, uploading and rolling back the model."""

from dataclasses import replace

import probatio
from aiohttp import web
from homeassistant.components.websocket_api.decorators import async_response, require_admin, websocket_command
from homeassistant.core import HomeAssistant
from homeassistant.helpers.http import HomeAssistantView

from ..config.entry import inputs_of
from ..config.ids import entity_id_of, inputs_by_key
from ..config.input_selection import async_check_starter
from ..config.model_inputs import check_inputs, match_inputs
from ..config.model_selection import async_data_with_model, data_rolled_back
from ..const import CONF_EARLIER, CONF_MODEL, DOMAIN
from ..engine.core.errors import MeanwhileError
from ..runtime.data import MeanwhileConfigEntry
from ..storage import model_store
from .commands import Message, with_entry
from .errors import ConflictError, RefusedError
from .file_view import admin_method


class ModelView(HomeAssistantView):
    url = f"/api/{DOMAIN}/model.meanwhile"
    name = f"api:{DOMAIN}:model"

    @admin_method
    async def get(self, hass: HomeAssistant, entry: MeanwhileConfigEntry, request: web.Request) -> web.Response:
        """The running model, with what was learned and its inputs' present entity ids, and without its sure signs."""
        resolved = entry.runtime_data.resolved
        entity_ids = {key: entity_id_of(hass, reference) for key, reference in resolved.reference_by_key.items()}
        inputs = tuple(
            replace(source, key=entity_ids.get(key) or f"unknown.number_{number}")
            for number, (key, source) in enumerate(inputs_by_key(resolved.manifest).items())
        )
        model = replace(resolved.model, manifest=replace(resolved.manifest, signs=()).with_inputs(inputs))
        return web.Response(body=await hass.async_add_executor_job(lambda: model.content))

    @admin_method
    async def post(self, hass: HomeAssistant, entry: MeanwhileConfigEntry, request: web.Request) -> web.Response:
        """Install a model. Nothing changes until the whole file has arrived and passed its checks."""
        model = await hass.async_add_executor_job(model_store.parse_cached, await request.read())
        found = match_inputs(hass, model.manifest, {})
        try:
            check_inputs(hass, model.manifest, found)
        except MeanwhileError as error:
            raise RefusedError(translation_domain=DOMAIN, translation_key="inputs_not_found") from error
        data = entry.runtime_data
        await data.coordinator.async_update_entry(await async_data_with_model(hass, entry, model, found))
        return self.json({"missing": [key for key in inputs_by_key(model.manifest) if key not in found]})


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/roll_back", probatio.Optional("running"): str})
@async_response
@with_entry
async def ws_roll_back(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> None:
    """Swap the model for the earlier model. `running` comes from the report, so that a second click is refused."""
    data, expected = entry.runtime_data, msg.get("running", selected_model(entry))
    if CONF_EARLIER not in entry.data:
        raise RefusedError(translation_domain=DOMAIN, translation_key="no_earlier_model")
    rolled_back = data_rolled_back(entry.data)
    if CONF_MODEL in rolled_back:
        await hass.async_add_executor_job(model_store.read_saved, hass, rolled_back[CONF_MODEL])
    else:
        await async_check_starter(hass, entry, [*inputs_of(entry).values()])
    if expected != selected_model(entry):
        raise ConflictError(translation_domain=DOMAIN, translation_key="model_changed")
    await data.coordinator.async_update_entry(rolled_back)


def selected_model(entry: MeanwhileConfigEntry) -> str:
    """The file name of the entry's model, or "starter"."""
    return str(entry.data.get(CONF_MODEL, "starter"))
