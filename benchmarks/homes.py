"""Homes for the live benchmarks: a real one from its files, and large ones made of copies of its inputs."""

from dataclasses import replace
from itertools import cycle

from stage import Scene

from meanwhile.engine.model.model_file import read_model
from meanwhile.engine.model.starter import STARTER, for_home
from meanwhile.trainer.demo_server.play import attributes_of


def scene_of(history, entities, manifest, start, end, pace):
    """A scene of the history's rows. Each change is moved to the middle of its second."""
    ids = [key for key in manifest.keys if key in history.entity_ids]
    readings = history.since(start).readings(ids, end)
    rows = [(-(-time // 1) - 0.5, ids[number], state) for time, number, state, _ in readings]
    return Scene(rows, {key: attributes_of(entities[key]) if key in entities else {} for key in ids}, start, end, pace)


def widened_model(inputs, count, areas):
    """The starter for `count` copies of these inputs, spread over that many `areas`."""
    starter = read_model(STARTER)
    usable = [source for source in for_home(starter, inputs).manifest.inputs if source.channels == 1]
    rooms = sorted({source.area for source in usable})
    areas_of = {room: cycle(f"{room} {n}" for n in range(first, areas, len(rooms))) for first, room in enumerate(rooms)}
    copies = [
        replace(source, key=f"{source.key}_{number}", area=next(areas_of[source.area]))
        for number, source in zip(range(count), cycle(usable))
    ]
    return for_home(starter, copies)


def spread_scene(scene, model):
    """Adapt a scene to a widened_model home. An input's copies take turns, for two changes each."""
    copies = {key: [] for key in scene.attributes}
    for source in model.manifest.inputs:
        copies[source.key.rpartition("_")[0]].append(source.key)
    next_copy = {key: cycle([copy for copy in entity_ids for _ in range(2)]) for key, entity_ids in copies.items()}
    rows = [
        (time, entity_id, state)
        for time, key, state in scene.rows
        if copies[key]
        for entity_id in (copies[key] if time <= scene.start else [next(next_copy[key])])
    ]
    attributes = {entity_id: scene.attributes[key] for key, entity_ids in copies.items() for entity_id in entity_ids}
    return scene._replace(rows=rows, attributes=attributes, model=model.content, timed=True)
