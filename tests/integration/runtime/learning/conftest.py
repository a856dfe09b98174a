"""The small home of `learning_scenes` in Home Assistant, with its week so far in the journal."""

import json
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from homeassistant.core import callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.setup import async_setup_component

from custom_components.meanwhile.runtime.learning import job
from custom_components.meanwhile.runtime.live_state import SIGNAL_EVENT
from custom_components.meanwhile.storage.journal import Journal
from custom_components.meanwhile.storage.paths import journal_path
from custom_components.meanwhile.storage.rows import JournalRow
from tests.integration.asking import Api, label
from tests.integration.conftest import Flat
from tests.learning_scenes import DAY, ENTITIES, START, TREADMILL, WEEK


def states_at(time):
    return list({row.entity_id: row for row in WEEK.rows if row.time <= time}.values())


class Home(Flat):
    """`ask` sends the panel's commands."""

    def __init__(self, hass, freezer, ask):
        entities = {entity.entity_id: entity for entity in ENTITIES}
        super().__init__(hass, freezer, SimpleNamespace(rows=WEEK.rows, entities=entities, states_at=states_at))
        self.ask, self.live_events = ask, []
        async_dispatcher_connect(hass, SIGNAL_EVENT, callback(lambda event: self.live_events.append(event)))  # noqa: PLW0108

    async def start_at(self, time, first_day=0):
        """Set Meanwhile up with the inputs that it finds. The journal also has the plug, as if from the recorder."""
        self.begin(time)
        first = START + first_day * DAY
        rows = [row for row in WEEK.rows if first < row.time <= time]
        rows += [row._replace(time=day) for day in range(int(first), int(time), DAY) for row in states_at(day)]
        entity_ids = [entity.entity_id for entity in ENTITIES]
        Journal(journal_path(self.hass)).add([JournalRow(*row) for row in rows], entity_ids, time)
        await self.set_up_starter()

    async def add_the_plug(self):
        inputs = [fields["entity_id"] for fields in self.entry.data["inputs"]]
        await self.configure("inputs", {"inputs": [*inputs, TREADMILL.entity_id]})

    async def say(self, labels):
        await self.ask("labels", {"add": [label(*said) for said in labels], "remove": []})
        await self.let_it_learn()

    async def let_it_learn(self):
        """The clock stands still during a fit, so this is the debounce alone."""
        await self.play(self.now + 2)

    async def shows(self, check):
        """Live through the occasion, and tell whether the check holds for what the entities showed."""
        await self.play(check.end)
        events = [event for event in self.live_events if event.episode.activity == check.activity]
        ends = [*(event.time for event in events[1:]), self.now]
        pairs = zip(events, ends, strict=False)
        return check.holds([(event.time, end) for event, end in pairs if event.episode.state == "active"])

    async def would_show(self, check):
        """The same for an occasion that is past, by a replay with the running model."""
        return check.holds(await self.stretches(check.activity, check.start, check.end))

    async def stretches(self, activity, start, end):
        data = self.entry.runtime_data
        replayed = await data.replays.async_replay(data.resolved, (start, end))
        return [(span.start, span.end) for span in replayed.live if (span.activity, span.state) == (activity, "active")]

    async def learned(self):
        """The names of the activities that the Model page lists as learned."""
        return [activity["name"] for activity in (await self.ask("learning"))["activities"]]

    @property
    def adapters(self):
        return json.dumps([adapter.to_dict() for adapter in self.entry.runtime_data.resolved.model.adapters])


@pytest.fixture
def learning_is_off():
    """Here it is on, as it is for users."""


@pytest.fixture
async def home(hass, enable_custom_integrations, freezer, hass_client_no_auth, hass_admin_user):
    await hass.config.async_set_time_zone("UTC")
    assert await async_setup_component(hass, "meanwhile", {})
    return Home(hass, freezer, Api(hass, await hass_client_no_auth(), hass_admin_user))


@pytest.fixture
def work():
    """Counts the fits, and the days that are replayed for them."""
    with (
        patch.object(job, "learn", wraps=job.learn) as fits,
        patch.object(job, "replay_day", wraps=job.replay_day) as days,
    ):
        yield SimpleNamespace(fits=fits, days=days)
