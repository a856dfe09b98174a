"""Checks a choice of inputs, and saves it in the config entry."""

from collections.abc import Collection, Iterable, Mapping

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ..const import CONF_DECLINED
from ..engine.core import limits
from ..engine.core.errors import MeanwhileError
from ..engine.inputs.input import Input
from ..engine.model.manifest import UserOverrides
from .better_roles import CONF_UNCONFIRMED
from .entry import ResolvedEntry, inputs_data, overrides_of, resolve_starter, uses_starter
from .errors import reraise_as
from .ids import Reference


async def async_try_starter(hass: HomeAssistant, inputs: Iterable[Input], overrides: UserOverrides) -> ResolvedEntry:
    """Fit the starter to these inputs, or raise ConfigError."""
    with reraise_as("unusable_inputs", MeanwhileError):
        return await hass.async_add_executor_job(resolve_starter, [*inputs], overrides)


async def async_check_starter(hass: HomeAssistant, entry: ConfigEntry, inputs: Iterable[Input]) -> None:
    """Raise ConfigError if the starter cannot run on these inputs with the entry's overrides."""
    await async_try_starter(hass, inputs, overrides_of(entry))


async def async_save_inputs(
    hass: HomeAssistant,
    entry: ConfigEntry,
    inputs: Mapping[Reference, Input],
    offered: Collection[Reference] = (),
    confirmed: Collection[Reference] = (),
) -> None:
    """Replace the entry's inputs, or raise ConfigError. A trained model's networks keep the inputs that they have.

    The user has decided on the roles and owners of the `confirmed` inputs, so no better ones are offered.
    """
    with reraise_as("unusable_inputs", MeanwhileError):
        limits.check_count("inputs", len(inputs), limits.INPUTS)
    if uses_starter(entry):
        await async_check_starter(hass, entry, inputs.values())
    data = inputs_data(inputs.values(), offered, entry.data[CONF_DECLINED])
    if unconfirmed := entry.data.get(CONF_UNCONFIRMED):
        data[CONF_UNCONFIRMED] = [one for one in unconfirmed if one in inputs and one not in confirmed]
    hass.config_entries.async_update_entry(entry, data={**entry.data, **data})
