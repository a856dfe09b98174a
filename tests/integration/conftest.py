from contextlib import nullcontext
from datetime import timedelta
from unittest.mock import patch

import pytest
from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed_exact

from meanwhile.trainer.demo_server.play import attributes_of
from tests.integration.asking import Api
from tests.stored.make import model_for


class Flat:
    """The simulated flat inside a Home Assistant whose clock the test moves."""

    def __init__(self, hass, freezer, household):
        self.hass, self.freezer, self.household = hass, freezer, household
        self.events, self.renamed = [], {}
        hass.bus.async_listen(EVENT_STATE_CHANGED, self._record_event)

    @property
    def now(self):
        return dt_util.utcnow().timestamp()

    @property
    def entry(self):
        return self.hass.config_entries.async_entries("meanwhile")[0]

    @property
    def repairs(self):
        return {
            issue.issue_id: issue for issue in ir.async_get(self.hass).issues.values() if issue.domain == "meanwhile"
        }

    def register(self, entity_id):
        """Give an entity a unique id, so that it can be renamed and deleted."""
        state, (domain, _, name) = self.hass.states.get(entity_id), entity_id.partition(".")
        self.hass.states.async_remove(entity_id)
        entry = er.async_get(self.hass).async_get_or_create(domain, "test", name, suggested_object_id=name)
        self.hass.states.async_set(entity_id, state.state, state.attributes)
        return entry

    async def restart(self, meanwhile=lambda: None):
        await self.hass.config_entries.async_unload(self.entry.entry_id)
        meanwhile()
        await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.hass.async_block_till_done(wait_background_tasks=True)

    async def enable(self, entity_id):
        er.async_get(self.hass).async_update_entity(entity_id, disabled_by=None)
        await self.play(self.now + 31, quiet=True)  # Home Assistant then reloads the entry

    def state(self, entity_id):
        return self.hass.states.get(entity_id).state

    def changes(self, activity):
        return [event["event_type"] for event in self.events if event["episode"].startswith(activity)]

    def begin(self, time):
        self.freezer.move_to(dt_util.utc_from_timestamp(time))
        for row in self.household.states_at(time):
            self._set(row)

    async def open_flow(self, source="user"):
        context = {"source": source} | ({"entry_id": self.entry.entry_id} if source == "reconfigure" else {})
        return await self.hass.config_entries.flow.async_init("meanwhile", context=context)

    async def upload(self, flow, path):
        with patch("custom_components.meanwhile.config_flow.process_uploaded_file") as upload:
            upload.return_value = nullcontext(path)
            answer = {"model": "0" * 32}
            answer = {"upload": answer} if flow["step_id"] == "user" else answer
            return await self.hass.config_entries.flow.async_configure(flow["flow_id"], answer)

    async def confirm(self, form, **changes):
        fields = form["data_schema"].schema
        inputs = {str(field): field.description["suggested_value"] for field in fields if field.description}
        result = await self.hass.config_entries.flow.async_configure(form["flow_id"], inputs | changes)
        await self.hass.async_block_till_done(wait_background_tasks=True)
        return result

    async def set_up(self, path):
        return await self.confirm(await self.upload(await self.open_flow(), path))

    async def find(self, **answer):
        """Go through the first screen and the preview, and return the second screen."""
        flows = self.hass.config_entries.flow
        flow = await self.open_flow()
        result = await flows.async_configure(flow["flow_id"], answer)
        if result["type"] == "progress":
            await self.hass.async_block_till_done(wait_background_tasks=True)
            result = await flows.async_configure(flow["flow_id"])
        return result

    async def set_up_starter(self, **answer):
        result = await self.hass.config_entries.flow.async_configure((await self.find(**answer))["flow_id"], {})
        await self.hass.async_block_till_done(wait_background_tasks=True)
        return result

    async def reconfigure(self, **answer):
        form = await self.open_flow("reconfigure")
        return await self.hass.config_entries.flow.async_configure(form["flow_id"], answer)

    async def configure(self, step, answer=None):
        flows = self.hass.config_entries.options
        menu = await flows.async_init(self.entry.entry_id)
        result = await flows.async_configure(menu["flow_id"], {"next_step_id": step})
        if answer is not None:
            result = await flows.async_configure(result["flow_id"], answer)
        await self.hass.async_block_till_done(wait_background_tasks=True)
        return result

    async def add(self, kind, *answers):
        """Add a sure sign or an activity."""
        flows = self.hass.config_entries.subentries
        result = await flows.async_init((self.entry.entry_id, kind), context={"source": "user"})
        for answer in answers:
            result = await flows.async_configure(result["flow_id"], answer)
        await self.hass.async_block_till_done(wait_background_tasks=True)
        return result

    async def play(self, until, *, quiet=False):
        for row in [] if quiet else [row for row in self.household.rows if self.now < row.time - 1e-6 <= until]:
            await self._move_to(row.time)
            self._set(row)
        await self._move_to(until)

    async def _move_to(self, time):
        while self.now < time - 1e-6:
            self.freezer.tick(timedelta(seconds=min(time - self.now, 20)))
            async_fire_time_changed_exact(self.hass)
            await self.hass.async_block_till_done(wait_background_tasks=True)

    def _set(self, row):
        attributes = attributes_of(self.household.entities[row.entity_id])
        self.hass.states.async_set(self.renamed.get(row.entity_id, row.entity_id), row.state, attributes)

    @callback
    def _record_event(self, event):
        old, new = event.data["old_state"], event.data["new_state"]
        if old and new and new.entity_id.startswith("event.meanwhile") and "unavailable" not in (old.state, new.state):
            self.events.append(dict(new.attributes))


@pytest.fixture
def hass_config_dir(tmp_path):
    return str(tmp_path)


@pytest.fixture(autouse=True)
def learning_is_off(monkeypatch):
    """Or every test that makes a label would pay for a fit. The tests of learning override this fixture."""
    monkeypatch.setattr("custom_components.meanwhile.config.entry.LEARNS_BY_DEFAULT", False)


@pytest.fixture
async def flat(hass, enable_custom_integrations, freezer, household):
    await hass.config.async_set_time_zone("UTC")
    flat = Flat(hass, freezer, household)
    flat.begin(household.last_dinner - 1800)
    return flat


@pytest.fixture
async def cooking(flat, household, trained):
    """Set up, and played to shortly before the doorbell."""
    await flat.set_up(trained.path)
    await flat.play(household.last_doorbell.start - 40)
    return flat


@pytest.fixture
async def starter(flat):
    """Set up with every default."""
    await flat.set_up_starter()
    return flat


@pytest.fixture(scope="session")
def own_model(household):
    """A quickly built model, for tests in which a trained model's quality does not matter."""
    return model_for(household.entities.values())


@pytest.fixture
async def api(hass, starter, hass_client_no_auth, hass_admin_user):
    return Api(hass, await hass_client_no_auth(), hass_admin_user)
