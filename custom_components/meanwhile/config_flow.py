"""Set-up and reconfiguration: confirm the inputs that were found and see what they sense, or upload a model."""

import asyncio
from collections.abc import Sequence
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
from .config.discovery import EntityCatalog, entity_id_of, reference_to
from .config.entry import ResolvedEntry, inputs_data, inputs_of
from .config.input_selection import async_try_inputs, async_why_not_the_starter, entity_ids_of
from .config.model_inputs import found_inputs, problem_with
from .config.model_selection import async_data_with_model, data_rolled_back
from .config.removal import load_overrides
from .const import ACTIVITY, CONF_EARLIER, CONF_INPUTS, CONF_MODEL, CONF_REFERENCES, DOMAIN, LOGGER, SURE_SIGN
from .engine.core.activities import name_for
from .engine.core.errors import MeanwhileError
from .engine.inputs.input import Input
from .engine.model.manifest import NO_OVERRIDES
from .engine.model.model_file import Model, read_model
from .flows import summary
from .flows.forms import entity_selector, form
from .flows.options import MeanwhileOptionsFlow
from .flows.preview import async_preview
from .flows.subentries import ActivityFlow, SureSignFlow
from .storage import migrations, model_store

CHANGE, UPLOAD, USE_KEPT, USE_STARTER, BLUEPRINTS = "change", "upload", "use_kept", "use_starter", "blueprints"
_FILE = {probatio.Optional(CONF_MODEL): FileSelector(FileSelectorConfig(accept=".meanwhile"))}


class MeanwhileConfigFlow(ConfigFlow, domain=DOMAIN):
    VERSION, MINOR_VERSION = 1, 1 + len(migrations.ENTRY)

    _survey: EntityCatalog
    _inputs: Sequence[Input] = ()
    _preview: asyncio.Task[str]
    _model: Model

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> MeanwhileOptionsFlow:
        return MeanwhileOptionsFlow()

    @classmethod
    @callback
    def async_get_supported_subentry_types(cls, config_entry: ConfigEntry) -> dict[str, type[ConfigSubentryFlow]]:
        return {SURE_SIGN: SureSignFlow, ACTIVITY: ActivityFlow}

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        self._survey, error, cause = await EntityCatalog.async_take(self.hass), "", ""
        kept = await self.hass.async_add_executor_job(model_store.latest, self.hass)
        found = self._survey.suggested
        chosen = (user_input or {}).get(CHANGE, {}).get(CONF_INPUTS, entity_ids_of(self.hass, found))
        if user_input is not None:
            self._inputs = self._survey.chosen((reference_to(self.hass, one) for one in chosen), {})
            upload = user_input.get(UPLOAD, {}).get(CONF_MODEL)
            if upload or user_input.get(USE_KEPT):
                if not (cause := await self._read_model(upload, kept)):
                    return await self.async_step_inputs()
                error = "unusable_model"
            else:
                if not isinstance(resolved := await async_try_inputs(self.hass, self._inputs, NO_OVERRIDES), str):
                    self._preview = self.hass.async_create_background_task(self._yesterday(resolved), "preview")
                    return await self.async_step_preview()
                error, cause = "unusable_inputs", resolved
        inputs = {probatio.Optional(CONF_INPUTS, default=chosen): entity_selector(self.hass, multiple=True)}
        fields: dict[Any, Any] = {probatio.Required(USE_KEPT, default=True): bool} if kept else {}
        fields[probatio.Optional(CHANGE)] = section(probatio.Schema(inputs), {"collapsed": bool(found)})
        fields[probatio.Optional(UPLOAD)] = section(probatio.Schema(_FILE), {"collapsed": True})
        counts = {"found": str(len(found)), "entities": f"{self.hass.states.async_entity_ids_count():,}"}
        words = {"areas": summary.inputs_by_area(found), **counts}
        return form(self, "user", fields, error, words=words, cause=cause, last=False)

    async def async_step_preview(self, user_input: None = None) -> ConfigFlowResult:
        if self._preview.done():
            return self.async_show_progress_done(next_step_id="activities")
        return self.async_show_progress(step_id="preview", progress_action="preview", progress_task=self._preview)

    async def async_step_activities(self, user_input: dict[str, bool] | None = None) -> ConfigFlowResult:
        # A preview that is done at once hands the first screen's answers on to this step.
        if user_input is None or BLUEPRINTS not in user_input:
            fields = {probatio.Required(BLUEPRINTS, default=True): bool}
            words = {"yesterday": self._preview.result(), **summary.activities(self._inputs)}
            return form(self, "activities", fields, words=words, last=True)
        if user_input[BLUEPRINTS]:
            await async_install_blueprints(self.hass, replace=False)
        return await self._finish(inputs_data(self._inputs, self._survey.suggested))

    async def async_step_reconfigure(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        entry, cause = self._get_reconfigure_entry(), ""
        in_use = entry.data.get(CONF_MODEL)
        if user_input is not None:
            upload = user_input.get(CONF_MODEL)
            if not upload and user_input.get(USE_STARTER):
                return await self._back_to_starter(entry)
            if not upload and not in_use:
                return self.async_abort(reason="nothing_uploaded")
            if not (cause := await self._read_model(upload, in_use)):
                return await self.async_step_inputs()
        fields = _FILE | ({probatio.Required(USE_STARTER, default=False): bool} if in_use else {})
        return form(self, "reconfigure", fields, cause and "unusable_model", cause=cause, last=False)

    async def async_step_inputs(self, user_input: dict[str, str] | None = None) -> ConfigFlowResult:
        manifest, problem = self._model.manifest, None
        if user_input is not None:
            user_input = {key: entity_id_of(self.hass, value) or value for key, value in user_input.items()}
            if not (problem := problem_with(self.hass, manifest, user_input)):
                try:
                    data = await async_data_with_model(self.hass, self._entry, self._model, user_input, self._inputs)
                except MeanwhileError as error:
                    problem = "unusable_model", str(error)
                except (OSError, HomeAssistantError) as error:
                    problem = "not_saved", str(error)
                else:
                    return await self._finish(data)
        found = found_inputs(self.hass, manifest, self._entry.data.get(CONF_REFERENCES, {}) if self._entry else {})
        selector = entity_selector(self.hass)
        fields = {probatio.Optional(source.entity_id): selector for source in manifest.inputs}
        words = {
            "activities": ", ".join(name_for(activity.id) for activity in manifest.activities),
            "found": str(len(found)),
            "inputs": str(len(manifest.inputs)),
        }
        error_key, cause = problem or ("", "")
        given = found if user_input is None else user_input
        return form(self, "inputs", fields, error_key, given=given, words=words, cause=cause, last=True)

    @property
    def _entry(self) -> ConfigEntry | None:
        return self._get_reconfigure_entry() if self.source == SOURCE_RECONFIGURE else None

    async def _back_to_starter(self, entry: ConfigEntry) -> ConfigFlowResult:
        if cause := await async_why_not_the_starter(self.hass, entry, [*inputs_of(entry).values()]):
            return self.async_abort(reason="unusable_inputs", description_placeholders={"cause": cause})
        return await self._finish(data_rolled_back({**entry.data, CONF_EARLIER: {}}))

    async def _yesterday(self, resolved: ResolvedEntry) -> str:
        try:
            return summary.yesterday(await async_preview(self.hass, resolved, self.async_update_progress))
        except Exception:  # whatever ails the recorder, set-up can do without a preview
            LOGGER.exception("Yesterday could not be previewed")
            return "It could not be read from the recorder. The log says why."

    async def _read_model(self, upload: str | None, kept: str | None) -> str:
        """Gives why not, if it cannot be used."""

        def read() -> Model:
            if kept and not upload:
                return model_store.read_kept(self.hass, kept)
            with process_uploaded_file(self.hass, str(upload)) as path:
                return read_model(path)

        try:
            self._model = await self.hass.async_add_executor_job(read)
        except (MeanwhileError, OSError, ValueError) as error:
            return str(error)
        return ""

    async def _finish(self, data: dict[str, Any]) -> ConfigFlowResult:
        if (entry := self._entry) is None:
            overrides = await self.hass.async_add_executor_job(load_overrides, self.hass)
            return self.async_create_entry(title="Meanwhile", data=data, **overrides)
        if entry.state is ConfigEntryState.LOADED:
            await entry.runtime_data.coordinator.async_update_entry(data)
            return self.async_update_and_abort(entry)
        return self.async_update_reload_and_abort(entry, data=data)
