"""A thousand inputs, and five hundred changes a second for a minute."""

import random
import threading
from collections import Counter
from datetime import UTC, timedelta
from unittest.mock import Mock, patch

from homeassistant.helpers.dispatcher import async_dispatcher_connect

from custom_components.meanwhile.engine.decoding.timeline import spans_of
from custom_components.meanwhile.engine.networks.sync_lstm import SyncLstmRunner
from custom_components.meanwhile.runtime.live_state import SIGNAL_EVENT
from custom_components.meanwhile.runtime.recording import listener
from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.inputs.input import Input, Kind
from meanwhile.engine.model.model_file import read_model
from meanwhile.engine.model.starter import STARTER, for_home
from meanwhile.trainer.data.recognition import recognize
from meanwhile.trainer.io.history import read_history
from meanwhile.trainer.io.output import write_csv

SENSORS = ("Kitchen", "motion"), ("Kitchen", "hob"), ("Living room", "tv"), ("Bathroom", "shower"), ("Bedroom", "bed")


async def test_recognition_keeps_up_off_the_event_loop_and_matches_recognize(hass, flat, tmp_path):
    inputs = [
        Input(f"binary_sensor.s{number}", "", f"{room} {number // 50}", role, Kind.SWITCH)
        for number, (room, role) in enumerate(SENSORS * 200)
    ]
    model, rng, events, threads = for_home(read_model(STARTER), inputs), random.Random(0), [], Counter()
    (tmp_path / "large.meanwhile").write_bytes(model.content)
    rows = [(source.key, "off", iso(flat.now)) for source in inputs]
    for entity_id, state, _ in rows:
        hass.states.async_set(entity_id, state)
    async_dispatcher_connect(hass, SIGNAL_EVENT, Mock(side_effect=events.append, _hass_callback=True))
    await flat.set_up(tmp_path / "large.meanwhile")
    await flat.play(flat.now // 1 + 2.5, quiet=True)
    run = SyncLstmRunner.run

    def run_and_count_thread(*arguments):
        threads[threading.get_ident()] += 1
        return run(*arguments)

    with patch.object(SyncLstmRunner, "run", run_and_count_thread):
        for _ in range(60):
            for source in rng.sample(inputs, 500):
                state = "on" if flat.state(source.key) == "off" else "off"
                hass.states.async_set(source.key, state)
                rows.append((source.key, state, iso(flat.now)))
            await flat.play(flat.now + 1, quiet=True)
    assert (threads.total(), threads[threading.get_ident()]) == (60, 0)
    for source in inputs:
        hass.states.async_set(source.key, "off")
        rows.append((source.key, "off", iso(flat.now)))
    await flat.play(flat.now + 600, quiet=True)

    write_csv(tmp_path / "history.csv", ["entity_id", "state", "last_changed"], rows)
    expected = recognize(model, read_history(tmp_path / "history.csv", UTC), UTC, flat.now).live
    assert expected
    assert spans_of(events, flat.now) == expected


async def test_the_listeners_queue_is_bounded_and_keeps_the_present_states(hass, flat):
    queue = listener.Listener(hass, ["light.kitchen", "sensor.hob_power"], Mock(), lambda _: None)
    hass.states.async_set("light.kitchen", "dim")
    with patch.object(listener, "_MAX_QUEUED_ROWS", 100):
        for watts in range(1000):
            flat.freezer.tick(timedelta(milliseconds=2))
            hass.states.async_set("sensor.hob_power", str(watts))
    rows = queue.take(flat.now)
    assert len(rows) <= 100
    assert {row.reference: row.state for row in rows} == {"light.kitchen": "dim", "sensor.hob_power": "999"}
