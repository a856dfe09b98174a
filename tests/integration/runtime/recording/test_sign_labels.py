"""A sure sign and the `start` action label only time in which the activity certainly happened."""

from datetime import timedelta

import pytest

LINE = "sensor.line"


@pytest.fixture
async def line(hass, starter):
    """Adds a sure sign on a phone line. Returns a function that holds the line in a state for some seconds."""
    hass.states.async_set(LINE, "free")
    await starter.add("sure_sign", {"entity": LINE, "activity": "Phone call"}, {"state": "busy"})
    await starter.play(starter.now // 1 + 2, quiet=True)

    async def hold(state, seconds):
        hass.states.async_set(LINE, state)
        await starter.play(starter.now + seconds, quiet=True)

    return hold


async def label_lengths(flat):
    labels = await flat.entry.runtime_data.labels.async_between()
    return [(label.source, pytest.approx(label.end - label.start, abs=1)) for label in labels if label.happened]


@pytest.mark.parametrize("change", ["restart", "settings"])
async def test_a_match_survives_a_restart_and_a_change_of_settings(hass, starter, line, change):
    await line("busy", 200)
    if change == "restart":
        await starter.restart()
    else:
        await starter.add("sure_sign", {"entity": "media_player.tv", "activity": "Film"}, {"state": "film"})
    await line("busy", 100)
    await line("free", 60)
    await starter.restart()
    assert await label_lengths(starter) == [("sure_sign", 300)]


async def test_a_match_ends_where_a_gap_begins(hass, starter, line):
    await line("busy", 200)

    def be_down_overnight():
        starter.freezer.tick(timedelta(hours=8))
        hass.states.async_set(LINE, "free")

    await starter.restart(be_down_overnight)
    assert await label_lengths(starter) == [("sure_sign", 200)]


async def test_a_stuck_sign_gives_no_label(starter, line):
    await line("busy", 3 * 3600 + 60)
    await starter.restart()
    await line("free", 60)
    assert await label_lengths(starter) == []


async def test_stop_cuts_a_match_short(hass, starter, line):
    await line("busy", 200)
    await hass.services.async_call("meanwhile", "stop", {"activity": "phone_call"}, True)
    await line("busy", 900)
    await line("free", 60)
    assert await label_lengths(starter) == [("sure_sign", 200)]


@pytest.mark.parametrize(("stopped_after", "labelled"), [(None, 120), (1500, 1500), (4000, 120)])
async def test_start_labels_the_time_until_a_stop_or_only_two_minutes(hass, starter, stopped_after, labelled):
    await hass.services.async_call("meanwhile", "start", {"activity": "away"}, True)
    await starter.play(starter.now + (stopped_after or 3500), quiet=True)
    if stopped_after:
        await starter.restart()
        await hass.services.async_call("meanwhile", "stop", {"activity": "away"}, True)
    else:
        assert starter.state("sensor.meanwhile_away") == "active"
    assert await label_lengths(starter) == [("action", labelled)]
