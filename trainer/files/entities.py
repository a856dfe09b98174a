"""The entities file: what each entity is, and where."""

from pathlib import Path

from meanwhile.engine.activities import id_for
from meanwhile.engine.cells import unguarded
from meanwhile.engine.roles import IGNORE, ROLES, Entity

from .history import ENTITY_ID
from .table import FileError, Table

COLUMNS = ("entity_id", "name", "area", "device_class", "unit")


def read_entities(path: Path | None) -> dict[str, Entity]:
    if path is None:
        return {}
    entities, areas = dict[str, Entity](), dict[str, str]()
    for line, (entity_id, name, area, device_class, unit, role) in Table(path, COLUMNS, ["role"]):
        spelling = areas.setdefault(id_for(area), unguarded(area))
        entity = Entity(entity_id.lower(), unguarded(name), spelling, id_for(device_class), unit, id_for(role))
        if not ENTITY_ID.fullmatch(entity_id):
            raise FileError(path, line, f"'{entity_id}' is not an entity id")
        if entity.role not in ("", IGNORE, *ROLES):
            raise FileError(path, line, f"'{role}' is not a role; use {', '.join(sorted(ROLES))} or {IGNORE}")
        if entities.setdefault(entity.entity_id, entity) != entity:
            raise FileError(path, line, f"{entity.entity_id} is described twice, in different ways")
    return entities
