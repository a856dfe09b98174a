"""Choosing the inputs, wherever that is asked."""

from collections.abc import Sequence

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ..const import CONF_DECLINED
from ..engine.core import limits
from ..engine.core.errors import MeanwhileError
from ..engine.inputs.input import Input
from ..engine.model.manifest import UserOverrides
from ..engine.model.starter import for_home
from ..storage import model_store
from .discovery import entity_id_of
from .entry import ResolvedEntry, inputs_data, overrides_of, uses_starter
from .errors import ConfigError


def entity_ids_of(hass: HomeAssistant, inputs: Sequence[Input]) -> list[str]:
    return [entity_id for source in inputs if (entity_id := entity_id_of(hass, source.entity_id))]


async def async_try_inputs(
    hass: HomeAssistant, inputs: Sequence[Input], overrides: UserOverrides
) -> ResolvedEntry | str:
    """The starter on these inputs, or why it cannot run on them."""
    try:
        model = await hass.async_add_executor_job(lambda: for_home(model_store.read_starter(), inputs, overrides))
    except MeanwhileError as error:
        return str(error)
    return ResolvedEntry(model, [*model.manifest.entity_ids])


async def async_check_starter(hass: HomeAssistant, entry: ConfigEntry, inputs: Sequence[Input]) -> None:
    """Raise ConfigError if the starter cannot run on these inputs with the entry's overrides."""
    if cause := await async_why_not_the_starter(hass, entry, inputs):
        raise ConfigError("unusable_inputs", cause)


async def async_why_not_the_starter(hass: HomeAssistant, entry: ConfigEntry, inputs: Sequence[Input]) -> str:
    """An empty string if it can run."""
    tried = await async_try_inputs(hass, inputs, overrides_of(entry))
    return tried if isinstance(tried, str) else ""


async def async_keep_inputs(
    hass: HomeAssistant, entry: ConfigEntry, inputs: Sequence[Input], offered: Sequence[Input] = ()
) -> str:
    """Gives why not, if they cannot be kept. A trained model hears of them when it is next trained."""
    if len(inputs) > limits.INPUTS:
        return f"{len(inputs):,} inputs are more than the limit of {limits.INPUTS:,}"
    if uses_starter(entry) and (cause := await async_why_not_the_starter(hass, entry, inputs)):
        return cause
    hass.config_entries.async_update_entry(
        entry, data={**entry.data, **inputs_data(inputs, offered, entry.data[CONF_DECLINED])}
    )
    return ""
