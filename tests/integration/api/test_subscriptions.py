"""Changes are pushed to the panel and the card."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest
from homeassistant.helpers.dispatcher import DATA_DISPATCHER, async_dispatcher_send

from custom_components.meanwhile.engine.decoding.smoother import next_block
from custom_components.meanwhile.runtime.live_state import SIGNAL_TIMELINE
from custom_components.meanwhile.storage.labels import SIGNAL_LABELS
from tests.integration.asking import label


@pytest.fixture
def subscribe(hass, api, starter):
    """Gives a function that lets some seconds pass, and returns the events since its last call."""

    @asynccontextmanager
    async def subscription(command, user=None):
        async def events_within(seconds):
            await hass.async_block_till_done(wait_background_tasks=True)
            until = starter.now + seconds
            events = await connection.new_events()
            while starter.now < until - 0.001:  # in steps, because Home Assistant closes a silent connection
                await starter.play(min(starter.now + 20, until), quiet=True)
                events += await connection.new_events()
            return events

        async with api.connect(user) as connection:
            assert (await connection.send(f"meanwhile/{command}"))["success"]
            yield events_within

    return subscription


async def add_shower(api, flat, ago):
    await api("labels", {"add": [label("showering", flat.now - ago, flat.now - ago + 10)], "remove": []})


def topics(events):
    return {topic for event in events for topic in event["changed"]}


def showers(event):
    return [row for row in event["today"]["stretches"] if row["activity"] == "showering"]


async def test_a_burst_of_changes_is_one_event_for_each_topic(hass, api, starter, subscribe):
    async with subscribe("subscribe") as events_within:
        assert await events_within(10) == []
        for ago in (100, 200, 300):
            await add_shower(api, starter, ago)
            async_dispatcher_send(hass, SIGNAL_TIMELINE)
        assert await events_within(1) == [{"changed": ["labels"]}]
        assert await events_within(10) == [{"changed": ["timeline"]}]


async def test_a_live_episode_is_reported_at_once_and_again_when_the_settled_view_has_context(hass, starter, subscribe):
    await starter.play(next_block(starter.now) + 300, quiet=True)  # so that no block settles during the test
    async with subscribe("subscribe") as events_within:
        await hass.services.async_call("meanwhile", "start", {"activity": "showering", "duration": {"hours": 1}}, True)
        assert topics(await events_within(10)) == {"labels", "timeline"}
        assert await events_within(150) == []
        assert await events_within(60) == [{"changed": ["timeline"]}]


async def test_subscriptions_report_a_new_model_and_survive_a_reload(hass, api, starter, subscribe, own_model):
    async with subscribe("subscribe") as panel, subscribe("subscribe_today") as card:
        await api("model.meanwhile", own_model.content)
        assert "model" in topics(await panel(5))
        await hass.config_entries.async_unload(starter.entry.entry_id)
        assert (await panel(5), (await card(0))[-1]) == ([], {"today": None})
        assert (await api("report", status=503))["translation_key"] == "not_running"
        await hass.config_entries.async_setup(starter.entry.entry_id)
        assert "model" in topics(await panel(5))
        assert showers((await card(0))[-1]) == []
        await add_shower(api, starter, 100)
        assert (topics(await panel(1)), len(showers((await card(0))[-1]))) == ({"labels"}, 1)


async def test_the_card_needs_no_administrator_and_gets_only_what_changed(api, starter, subscribe, hass_read_only_user):
    async with subscribe("subscribe_today", hass_read_only_user) as events_within:
        assert [*map(showers, await events_within(0))] == [[]]
        await api("labels", {"add": [label("toileting", starter.now - 60, starter.now)], "remove": []})
        assert await events_within(1) == []
        await add_shower(api, starter, 100)
        assert [len(showers(event)) for event in await events_within(1)] == [1]
        hass_read_only_user.mock_policy({"entities": {"domains": {"light": True}}})
        await add_shower(api, starter, 200)
        assert await events_within(1) == [{"today": None}]
    async with subscribe("subscribe_today", hass_read_only_user) as events_within:
        assert await events_within(0) == [{"today": None}]


async def test_the_cards_stretch_has_no_end_while_it_is_under_way(starter, household, subscribe):
    await starter.play(household.last_doorbell.start - 20)
    async with subscribe("subscribe_today") as events_within:
        (event,) = await events_within(0)
    assert [row["end"] for row in event["today"]["stretches"] if row["activity"] == "cooking"] == [None]


async def test_closing_the_connection_ends_its_subscriptions_and_its_replay(hass, api, starter):
    listeners, started, cancelled = len(hass.data[DATA_DISPATCHER][SIGNAL_LABELS]), asyncio.Event(), asyncio.Event()

    async def endless_replay(*arguments):
        started.set()
        try:
            await asyncio.Future()
        finally:
            cancelled.set()

    with patch.object(starter.entry.runtime_data.replays, "async_replay", endless_replay):
        async with api.connect() as connection:
            for command in ("subscribe", "subscribe_today"):
                await connection.send(f"meanwhile/{command}")
            assert len(hass.data[DATA_DISPATCHER][SIGNAL_LABELS]) == listeners + 2
            asking = asyncio.create_task(connection.send("meanwhile/questions"))
            await started.wait()
            asking.cancel()
            await asyncio.wait([asking])
        await cancelled.wait()
    assert len(hass.data[DATA_DISPATCHER][SIGNAL_LABELS]) == listeners
