"""The entities file: what each entity is, and where."""

from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

from meanwhile.engine.core.activities import id_for
from meanwhile.engine.core.csv_text import unguarded
from meanwhile.engine.inputs.roles import IGNORE, ROLES, EntityInfo

from .history import ENTITY_ID
from .output import write_csv
from .table import FileError, Table

COLUMNS = ("entity_id", "name", "area", "device_class", "unit")
_DETAILS = (*COLUMNS[1:], "role")

# The engine knows a unit by Home Assistant's spelling. Where case matters, as in mW and MW, it is left alone.
_UNITS = {
    normalize("NFKC", unit).lower(): unit
    for unit in (
        *("W", "kW", "A", "mA", "°C", "°F", "lx", "L/min", "L/h", "gal/min", "m³/h"),
        *("kWh", "Wh", "V", "mV", "Hz", "dBm", "hPa", "mbar", "m³", "L", "min"),
    )
}


def read_entities(path: Path | None) -> dict[str, EntityInfo]:
    if path is None:
        return {}
    entities, areas = dict[str, EntityInfo](), dict[str, str]()
    table = Table(path, COLUMNS[:1], _DETAILS)
    if table.found.isdisjoint(_DETAILS):
        raise FileError(path, None, f"beside entity_id, the header needs one of {', '.join(_DETAILS)}")
    for line, (entity_id, name, area, device_class, unit, role) in table:
        spelling = areas.setdefault(id_for(area) or area, _tidy(area))
        usual_unit = _UNITS.get(normalize("NFKC", unit).lower(), unit)
        entity = EntityInfo(entity_id.lower(), _tidy(name), spelling, id_for(device_class), usual_unit, id_for(role))
        if not ENTITY_ID.fullmatch(entity_id):
            raise FileError(path, line, f"'{entity_id}' is not an entity id")
        if entity.role not in ("", IGNORE, *ROLES):
            raise FileError(path, line, f"'{role}' is not a role; use {', '.join(sorted(ROLES))} or {IGNORE}")
        if entities.setdefault(entity.entity_id, entity) != entity:
            raise FileError(path, line, f"{entity.entity_id} is described twice, in different ways")
    return entities


def write_entities(path: Path, entities: Iterable[EntityInfo]) -> None:
    write_csv(path, COLUMNS, (entity[: len(COLUMNS)] for entity in entities))


def _tidy(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(unguarded(text).split())
