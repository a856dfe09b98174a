"""Set-up and reconfiguration.

With the starter:      user -> preview -> activities
With a trained model:  user or reconfigure -> inputs
"""

import asyncio
from collections.abc import Mapping
from typing import Any

import probatio
from homeassistant.components.file_upload import process_uploaded_file
from homeassistant.config_entries import (
    SOURCE_RECONFIGURE,
    ConfigEntry,
    ConfigEntryState,
    ConfigFlow,
    ConfigFlowResult,
    ConfigSubentryFlow,
)
from homeassistant.core import callback
from homeassistant.data_entry_flow import section
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.selector import FileSelector, FileSelectorConfig

from .config.blueprints import async_install_blueprints
from .config.discovery import EntityCatalog
from .config.entry import ResolvedEntry, inputs_data, inputs_of, references_in
from .config.errors import ConfigError, reraise_as
from .config.ids import EntityId, ModelKey, Reference, entity_id_of, inputs_by_key, reference_to
from .config.input_selection import async_check_starter, async_try_starter
from .config.model_inputs import check_inputs, match_inputs
from .config.model_selection import async_data_with_model, data_with_starter
from .config.removal import load_overrides
from .config.translator import async_get_translator
from .const import ACTIVITY, CONF_INPUTS, CONF_MODEL, DOMAIN, LOGGER, SURE_SIGN
from .engine.core.activities import name_for
from .engine.core.errors import MeanwhileError
from .engine.inputs.input import Input
from .engine.model.manifest import NO_OVERRIDES
from .engine.model.model_file import Model, read_model
from .flows import summary
from .flows.forms import Form, entity_ids_of, entity_selector
from .flows.options import MeanwhileOptionsFlow
from .flows.preview import async_preview
from .flows.subentries import ActivityFlow, SureSignFlow
from .storage import migrations, model_store

_CHANGE_SECTION = "change"
_UPLOAD_SECTION = "upload"
_USE_KEPT = "use_kept"
_USE_STARTER = "use_starter"
_BLUEPRINTS = "blueprints"
_FILE_FIELD = {probatio.Optional(CONF_MODEL): FileSelector(FileSelectorConfig(accept=".meanwhile"))}


class MeanwhileConfigFlow(ConfigFlow, domain=DOMAIN):
    VERSION = 1
    MINOR_VERSION = 1 + len(migrations.ENTRY)

    _catalog: EntityCatalog
    _preview: asyncio.Task[str]
    _model: Model

    def __init__(self) -> None:
        self._inputs: Mapping[Reference, Input] = {}  # as chosen in the first step of set-up

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> MeanwhileOptionsFlow:
        return MeanwhileOptionsFlow()

    @classmethod
    @callback
    def async_get_supported_subentry_types(cls, config_entry: ConfigEntry) -> dict[str, type[ConfigSubentryFlow]]:
        return {SURE_SIGN: SureSignFlow, ACTIVITY: ActivityFlow}

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Show the inputs that were found, and offer to change them or to use a trained model."""
        form, self._catalog = Form(self, "user"), await EntityCatalog.async_scan(self.hass)
        kept_file = await self.hass.async_add_executor_job(model_store.latest_name, self.hass)
        found = self._catalog.suggested
        chosen = (user_input or {}).get(_CHANGE_SECTION, {}).get(CONF_INPUTS, entity_ids_of(self.hass, found))
        if user_input is not None:
            with form.catch_error():
                self._inputs = self._catalog.select((reference_to(self.hass, entity_id) for entity_id in chosen), {})
                upload_id = user_input.get(_UPLOAD_SECTION, {}).get(CONF_MODEL)
                if upload_id or user_input.get(_USE_KEPT):
                    self._model = await self._async_read_model(upload_id, kept_file)
                    return await self.async_step_inputs()
                resolved = await async_try_starter(self.hass, self._inputs.values(), NO_OVERRIDES)
                self._preview = self.hass.async_create_background_task(self._async_preview_text(resolved), "preview")
                return await self.async_step_preview()
        inputs = {probatio.Optional(CONF_INPUTS, default=chosen): entity_selector(self.hass, multiple=True)}
        fields: dict[Any, Any] = {probatio.Required(_USE_KEPT, default=True): bool} if kept_file else {}
        fields[probatio.Optional(_CHANGE_SECTION)] = section(probatio.Schema(inputs), {"collapsed": bool(found)})
        fields[probatio.Optional(_UPLOAD_SECTION)] = section(probatio.Schema(_FILE_FIELD), {"collapsed": True})
        placeholders = {
            "areas": summary.inputs_by_area(found.values(), await async_get_translator(self.hass)),
            "found": str(len(found)),
            "entities": f"{self.hass.states.async_entity_ids_count():,}",
        }
        return form.show(fields, placeholders=placeholders, last_step=False)

    async def async_step_preview(self, user_input: None = None) -> ConfigFlowResult:
        if self._preview.done():
            return self.async_show_progress_done(next_step_id="activities")
        return self.async_show_progress(step_id="preview", progress_action="preview", progress_task=self._preview)

    async def async_step_activities(self, user_input: dict[str, bool] | None = None) -> ConfigFlowResult:
        """Show the preview and what the starter can sense, and offer the blueprints."""
        # If the preview was done at once, Home Assistant passes the first step's answers on to this step.
        if user_input is None or _BLUEPRINTS not in user_input:
            coverage = summary.coverage_placeholders(self._inputs.values(), await async_get_translator(self.hass))
            return Form(self, "activities").show(
                {probatio.Required(_BLUEPRINTS, default=True): bool},
                placeholders={"yesterday": self._preview.result(), **coverage},
                last_step=True,
            )
        if user_input[_BLUEPRINTS]:
            await async_install_blueprints(self.hass, replace=False)
        return await self._async_finish(inputs_data(self._inputs.values(), self._catalog.suggested))

    async def async_step_reconfigure(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Upload a model, match the inputs of the model in use again, or go back to the starter."""
        form, entry = Form(self, "reconfigure"), self._get_reconfigure_entry()
        file_in_use = entry.data.get(CONF_MODEL)
        if user_input is not None:
            upload_id = user_input.get(CONF_MODEL)
            if not upload_id and user_input.get(_USE_STARTER):
                return await self._async_use_starter(entry)
            if not upload_id and not file_in_use:
                return self.async_abort(reason="nothing_uploaded")
            with form.catch_error():
                self._model = await self._async_read_model(upload_id, file_in_use)
                return await self.async_step_inputs()
        fields = _FILE_FIELD | ({probatio.Required(_USE_STARTER, default=False): bool} if file_in_use else {})
        return form.show(fields, last_step=False)

    async def async_step_inputs(self, user_input: dict[ModelKey, EntityId] | None = None) -> ConfigFlowResult:
        """Ask which entity feeds each input of the trained model."""
        form, manifest = Form(self, "inputs"), self._model.manifest
        if user_input is not None:
            # An entity selector also accepts registry ids.
            user_input = {key: entity_id_of(self.hass, value) or value for key, value in user_input.items()}
            with form.catch_error():
                return await self._async_use_model(user_input)
        found = match_inputs(self.hass, manifest, references_in(self._entry.data) if self._entry else {})
        selector = entity_selector(self.hass)
        placeholders = {
            "activities": ", ".join(name_for(activity.id) for activity in manifest.activities),
            "found": str(len(found)),
            "inputs": str(len(manifest.all_inputs)),
        }
        return form.show(
            {probatio.Optional(key): selector for key in inputs_by_key(manifest)},
            suggested=found if user_input is None else user_input,
            placeholders=placeholders,
            last_step=True,
        )

    @property
    def _entry(self) -> ConfigEntry | None:
        """The entry that is being reconfigured, or None during set-up."""
        return self._get_reconfigure_entry() if self.source == SOURCE_RECONFIGURE else None

    async def _async_preview_text(self, resolved: ResolvedEntry) -> str:
        translate = await async_get_translator(self.hass)
        try:
            preview = await async_preview(self.hass, resolved, self.async_update_progress)
        except Exception:  # set-up can do without a preview, whatever is wrong with the recorder
            LOGGER.exception("Yesterday could not be previewed")
            return translate("preview_failed")
        return summary.preview_table(preview, translate)

    async def _async_read_model(self, upload_id: str | None, kept_file: str | None) -> Model:
        """Read the uploaded model, or without an upload the kept file. Raises ConfigError."""

        def read() -> Model:
            if kept_file and not upload_id:
                return model_store.read_saved(self.hass, kept_file)
            with process_uploaded_file(self.hass, str(upload_id)) as path:
                return read_model(path)

        with reraise_as("unusable_model", MeanwhileError, OSError, ValueError):
            return await self.hass.async_add_executor_job(read)

    async def _async_use_model(self, entity_ids: Mapping[ModelKey, EntityId]) -> ConfigFlowResult:
        """Save the model and finish, or raise ConfigError."""
        check_inputs(self.hass, self._model.manifest, entity_ids)
        with reraise_as("not_saved", OSError, HomeAssistantError), reraise_as("unusable_model", MeanwhileError):
            data = await async_data_with_model(self.hass, self._entry, self._model, entity_ids, self._inputs)
        return await self._async_finish(data)

    async def _async_use_starter(self, entry: ConfigEntry) -> ConfigFlowResult:
        try:
            await async_check_starter(self.hass, entry, inputs_of(entry).values())
        except ConfigError as error:  # the inputs cannot be changed in this flow, so there is no form to return to
            return self.async_abort(reason=error.translation_key, description_placeholders=error.placeholders)
        return await self._async_finish(data_with_starter(entry.data))

    async def _async_finish(self, data: dict[str, Any]) -> ConfigFlowResult:
        if (entry := self._entry) is None:
            overrides = await self.hass.async_add_executor_job(load_overrides, self.hass)
            return self.async_create_entry(title="Meanwhile", data=data, **overrides)
        if entry.state is ConfigEntryState.LOADED:  # a running entry changes its model without a reload
            await entry.runtime_data.coordinator.async_update_entry(data)
            return self.async_update_and_abort(entry)
        return self.async_update_reload_and_abort(entry, data=data)
