"""Choosing the inputs, wherever that is asked."""

from collections.abc import Sequence

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers.selector import EntitySelector, EntitySelectorConfig

from .. import shelf
from ..const import CONF_DECLINED
from ..discovery import entity_id_of, own_entity_ids
from ..engine import limits
from ..engine.errors import MeanwhileError
from ..engine.inputs import Input
from ..engine.manifest import Wishes
from ..engine.starter import for_home
from ..settings import Setup, inputs_data, uses_starter, wishes_of


def entity_selector(hass: HomeAssistant, *, multiple: bool = False) -> EntitySelector:
    """Meanwhile's own entities would feed on themselves."""
    return EntitySelector(EntitySelectorConfig(exclude_entities=own_entity_ids(hass), multiple=multiple))


def entity_ids_of(hass: HomeAssistant, inputs: Sequence[Input]) -> list[str]:
    return [entity_id for source in inputs if (entity_id := entity_id_of(hass, source.entity_id))]


async def async_try_inputs(hass: HomeAssistant, inputs: Sequence[Input], wishes: Wishes) -> Setup | str:
    """The starter on these inputs, or why it cannot run on them."""
    try:
        model = await hass.async_add_executor_job(lambda: for_home(shelf.read_starter(), inputs, wishes))
    except MeanwhileError as error:
        return str(error)
    return Setup(model, [*model.manifest.entity_ids])


async def async_why_not_the_starter(hass: HomeAssistant, entry: ConfigEntry, inputs: Sequence[Input]) -> str:
    """An empty string if it can run."""
    tried = await async_try_inputs(hass, inputs, wishes_of(entry))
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
