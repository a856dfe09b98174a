"""The descriptions that the dialogs put together from translated texts."""

from unittest.mock import patch

import pytest
from homeassistant.helpers import translation

from custom_components.meanwhile.config.translator import async_get_translator
from custom_components.meanwhile.engine.inputs.input import Input, Kind
from custom_components.meanwhile.flows import summary

INPUTS = [
    Input("a", "TV", "Living room", "tv", Kind.SWITCH),
    Input("b", "Left", "Kitchen", "motion", Kind.SWITCH),
    Input("c", "Right", "Kitchen", "motion", Kind.SWITCH),
    Input("d", "*{inputs}*", "", "other", Kind.SWITCH),
]


@pytest.fixture
async def translate(hass, enable_custom_integrations):
    return await async_get_translator(hass)


async def test_the_roles_are_listed_by_area(translate):
    assert summary.inputs_by_area(INPUTS, translate).splitlines() == [
        "- **Kitchen**: motion (2)",
        "- **Living room**: TV",
        "- **No area**: other",
    ]


async def test_coverage_recommends_sensors_and_names_unused_inputs_as_plain_text(translate):
    placeholders = summary.coverage_placeholders(INPUTS, translate)
    assert placeholders["well"] == "Watching TV"
    assert placeholders["roughly"] == "- Cooking: a power meter on the hob or oven"
    assert "- Sleeping: a bed sensor" in placeholders["not"].splitlines()
    assert placeholders["unused"] == (
        "\n\nNot used until your labels teach what they mean, or you give them a role under Configure: "
        r"\*\{inputs\}\*."
    )


async def test_coverage_without_inputs(translate):
    placeholders = summary.coverage_placeholders([], translate)
    assert [placeholders[key] for key in ("well", "roughly", "unused")] == ["Nothing yet.", "Nothing.", ""]


async def test_the_preview_has_a_bar_for_each_hour_and_leaves_out_private_activities(translate):
    preview = {"cooking": [0, 1, 900, 901, 3600], "eating": [5], "toileting": [60]}
    assert summary.preview_table(preview, translate).splitlines()[2:] == [
        "| Cooking | `·▂▂▄█` | 1\xa0h\xa030\xa0min |",
        "| Eating | `▂` | 1\xa0min |",
    ]
    assert summary.preview_table({"toileting": [60]}, translate) == "It would have seen no activity."


async def test_texts_are_in_the_installations_language_or_else_in_english(hass, enable_custom_integrations):
    def load_with_dutch(path):
        return {"common": {"no_area": "Geen ruimte"}} if path.name == "nl.json" else load_json(path)

    load_json, hass.config.language = translation.load_json, "nl"
    with patch.object(translation, "load_json", load_with_dutch):
        translate = await async_get_translator(hass)
    assert summary.inputs_by_area(INPUTS[-1:], translate) == "- **Geen ruimte**: other"
