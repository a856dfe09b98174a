"""Freezes a sample of all that this release stores, from a simulated day: python -m tests.stored.make

Run it for a release that changes a format. The samples of earlier releases are never changed.
"""

import json
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

from homeassistant.config_entries import ConfigSubentry

from custom_components import meanwhile as integration
from custom_components.meanwhile.config import removal
from custom_components.meanwhile.config.entry import inputs_data
from custom_components.meanwhile.config.subentries import activity_subentry
from custom_components.meanwhile.config_flow import MeanwhileConfigFlow
from custom_components.meanwhile.engine.decoding.bilstm_crf import BiLstmCrf
from custom_components.meanwhile.engine.decoding.smoother import Smoother
from custom_components.meanwhile.engine.inputs.input_kind import input_for
from custom_components.meanwhile.engine.inputs.roles import describe
from custom_components.meanwhile.engine.learning.labels import Label
from custom_components.meanwhile.engine.model.starter import for_home
from custom_components.meanwhile.engine.recognizer import Recognizer
from custom_components.meanwhile.storage import model_store, paths
from custom_components.meanwhile.storage.journal import Journal
from custom_components.meanwhile.storage.labels import LabelStore
from custom_components.meanwhile.storage.rows import JournalRow
from custom_components.meanwhile.storage.timeline import Timeline
from meanwhile.trainer.simulator.demo import demo_household

MIDNIGHT = datetime(2027, 1, 4, tzinfo=UTC).timestamp()
INPUTS = "sensor.hob_power", "binary_sensor.kitchen_motion", "media_player.tv", "binary_sensor.hallway_motion"
SIGN = {"entity": "sensor.line", "activity": "Phone call", "state": "busy", "longest": 600.0}


def model_for(entities):
    """The starter, as a home's own model."""
    return for_home(model_store.read_starter(), [input_for(entity, Counter()) for entity in describe([*entities])])


def make(config):
    hass = SimpleNamespace(config=SimpleNamespace(path=lambda name: config / name))
    household = demo_household(MIDNIGHT, days=1, seed=1)
    model = model_for(household.entities[entity_id] for entity_id in INPUTS)
    subentries = [
        activity_subentry("Playing piano"),
        ConfigSubentry(data=SIGN, subentry_type="sure_sign", title="Phone call: line is busy", unique_id=None),
    ]
    data = inputs_data(model.manifest.inputs, [], ["light.kitchen"]) | {
        "model": model_store.save(hass, model, []),
        "references": {entity_id: entity_id for entity_id in INPUTS},
        "earlier": {},
    }
    options = {"max_pauses": {"cooking": 1200.0}}
    entry = {
        "version": MeanwhileConfigFlow.VERSION,
        "minor_version": MeanwhileConfigFlow.MINOR_VERSION,
        "data": data,
        "options": options,
        "subentries_data": [one.as_dict() for one in subentries],
    }
    removal.save_overrides(hass, SimpleNamespace(options=options, subentries=dict(enumerate(subentries))))

    rows = [JournalRow(*row) for row in household.rows if row.entity_id in INPUTS]
    (journal := Journal(paths.journal_path(hass))).add(rows, INPUTS, household.end)
    recognizer = Recognizer(model, UTC)
    recognizer.run(journal.read(model.manifest.keys, MIDNIGHT, household.end), household.end)
    smoother = Smoother(BiLstmCrf(model))
    events = smoother.finish(recognizer.buffer, household.end)
    Timeline(paths.timeline_path(hass)).add(events, smoother.state)
    labels = [Label("cooking", *period) for period in household.truth((0, 0)).stretches["cooking"]]
    labels = [Label("reviewed", MIDNIGHT, household.end, covers=("cooking",)), *labels]
    LabelStore(hass).change(labels, [], {"cooking": "Cooking"})

    facts = {
        "day": [MIDNIGHT, household.end],
        "dinner": household.last_dinner,
        "hob": [row.state for row in rows if row.reference == INPUTS[0]],
        "labels": [[one.activity, one.start, one.end] for one in labels],
        "events": [[event.episode.id, event.type, event.time] for event in events],
    }
    (config / "entry.json").write_text(json.dumps(entry, indent=1) + "\n")
    (config / "facts.json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    release = json.loads(Path(integration.__file__).with_name("manifest.json").read_text())["version"]
    (folder := Path(__file__).with_name(release)).mkdir()  # fails on a sample that is there, which must stay
    make(folder)
