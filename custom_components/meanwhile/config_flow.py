"""Set-up and reconfiguration: upload a model, then confirm which entities its inputs are."""

from pathlib import Path
from typing import Any

import probatio
from homeassistant.components.file_upload import process_uploaded_file
from homeassistant.config_entries import SOURCE_RECONFIGURE, ConfigEntryState, ConfigFlow, ConfigFlowResult
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.selector import EntitySelector, EntitySelectorConfig, FileSelector, FileSelectorConfig

from .const import CONF_INPUTS, CONF_MODEL, DOMAIN
from .engine.activities import name_for
from .engine.errors import ModelError
from .engine.inputs import NO_INFORMATION, Gauge
from .engine.model_file import Model, read_model
from .storage import keep_model, model_path, newest_model


class MeanwhileConfigFlow(ConfigFlow, domain=DOMAIN):
    VERSION = 1

    _model: Model

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        kept = await self.hass.async_add_executor_job(newest_model, self.hass)
        return await self._ask_for_model("user", kept, user_input)

    async def async_step_reconfigure(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        in_use = model_path(self.hass, self._get_reconfigure_entry().data[CONF_MODEL])
        kept = in_use if await self.hass.async_add_executor_job(in_use.exists) else None
        return await self._ask_for_model("reconfigure", kept, user_input)

    async def async_step_inputs(self, user_input: dict[str, str] | None = None) -> ConfigFlowResult:
        registry, problem = er.async_get(self.hass), None
        if user_input is not None:
            user_input = {
                key: er.async_resolve_entity_id(registry, value) or value for key, value in user_input.items()
            }
            problem = self._problem(user_input)
            if not problem:
                try:
                    return await self._finish(user_input)
                except (OSError, HomeAssistantError) as error:
                    problem = "not_saved", str(error)
        manifest, found = self._model.manifest, self._found()
        own = [entity.entity_id for entity in registry.entities.values() if entity.platform == DOMAIN]
        selector = EntitySelector(EntitySelectorConfig(exclude_entities=own))
        schema = probatio.Schema({probatio.Optional(source.entity_id): selector for source in manifest.inputs})
        return self.async_show_form(
            step_id="inputs",
            data_schema=self.add_suggested_values_to_schema(schema, found if user_input is None else user_input),
            errors={"base": problem[0]} if problem else None,
            description_placeholders={
                "activities": ", ".join(name_for(activity.id) for activity in manifest.activities),
                "found": str(len(found)),
                "inputs": str(len(manifest.inputs)),
                "cause": problem[1] if problem else "",
            },
            last_step=True,
        )

    async def _ask_for_model(self, step: str, kept: Path | None, answer: dict[str, Any] | None) -> ConfigFlowResult:
        cause = ""
        if answer is not None:
            try:
                self._model = await self.hass.async_add_executor_job(self._read, answer.get(CONF_MODEL), kept)
            except (ModelError, OSError, ValueError) as error:
                cause = str(error)
            else:
                return await self.async_step_inputs()
        field = probatio.Optional(CONF_MODEL) if kept else probatio.Required(CONF_MODEL)
        return self.async_show_form(
            step_id=step,
            data_schema=probatio.Schema({field: FileSelector(FileSelectorConfig(accept=".meanwhile"))}),
            errors={"base": "unusable_model"} if cause else None,
            description_placeholders={"cause": cause},
            last_step=False,
        )

    def _read(self, upload: str | None, kept: Path | None) -> Model:
        if kept and not upload:
            return read_model(kept)
        with process_uploaded_file(self.hass, str(upload)) as path:
            return read_model(path)

    def _found(self) -> dict[str, str]:
        """For each input, the entity chosen before, or else the one with the id that the model was trained on."""
        registry = er.async_get(self.hass)
        before = self._get_reconfigure_entry().data[CONF_INPUTS] if self.source == SOURCE_RECONFIGURE else {}
        candidates = {
            source.entity_id: er.async_resolve_entity_id(registry, before.get(source.entity_id, source.entity_id))
            for source in self._model.manifest.inputs
        }
        return {
            key: entity_id
            for key, entity_id in candidates.items()
            if entity_id and (self.hass.states.get(entity_id) or registry.async_is_registered(entity_id))
        }

    def _problem(self, chosen: dict[str, str]) -> tuple[str, str] | None:
        """An error's key, and the entity that it is about."""
        if not chosen:
            return "no_inputs", ""
        seen = set()
        for source in self._model.manifest.inputs:
            if (entity_id := chosen.get(source.entity_id)) is None:
                continue
            if entity_id in seen:
                return "chosen_twice", entity_id
            seen.add(entity_id)
            state = self.hass.states.get(entity_id)
            # An entity of the input's own domain is right even if its present state is odd, such as a jammed lock.
            foreign = state and not source.entity_id.startswith(f"{state.domain}.")
            if state and foreign and state.state not in NO_INFORMATION and not Gauge().read(source, 0, state.state):
                return "wrong_kind", entity_id
        return None

    async def _finish(self, chosen: dict[str, str]) -> ConfigFlowResult:
        entities = er.async_get(self.hass).entities
        data = {
            CONF_MODEL: await self.hass.async_add_executor_job(keep_model, self.hass, self._model),
            CONF_INPUTS: {key: entities[value].id if value in entities else value for key, value in chosen.items()},
        }
        if self.source != SOURCE_RECONFIGURE:
            return self.async_create_entry(title="Meanwhile", data=data)
        entry = self._get_reconfigure_entry()
        if entry.state is ConfigEntryState.LOADED:
            return self.async_update_and_abort(entry, data=data)
        return self.async_update_reload_and_abort(entry, data=data)
