"""The entities file: each entity's name, area, device class, unit, role, owner, integration and model."""

from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path
from unicodedata import normalize

from meanwhile.engine.core.activities import id_for
from meanwhile.engine.core.csv_text import unescaped
from meanwhile.engine.core.units import UNITS
from meanwhile.engine.inputs.roles import IGNORE, ROLES, EntityInfo

from .history import ENTITY_ID
from .output import write_csv
from .table import FileError, Table

COLUMNS = ("entity_id", "name", "area", "device_class", "unit")
_OPTIONAL_COLUMNS = ("name", "area", "device_class", "unit", "role", "person", "platform", "model")

# Home Assistant's spelling of each unit, by its lower case. mW is left out, because MW is another unit.
_UNIT_SPELLINGS = {normalize("NFKC", unit).lower(): unit for unit in UNITS if unit != "mW"}


def read_entities(path: Path | None) -> dict[str, EntityInfo]:
    if path is None:
        return {}
    entities, areas = dict[str, EntityInfo](), dict[str, str]()
    table = Table(path, ["entity_id"], _OPTIONAL_COLUMNS)
    if table.found_columns.isdisjoint(_OPTIONAL_COLUMNS):
        raise FileError(path, None, f"beside entity_id, the header needs one of {', '.join(_OPTIONAL_COLUMNS)}")
    for line, (entity_id, name, area, device_class, unit, role, person, platform, model) in table:
        area_name = areas.setdefault(id_for(area) or area, _single_spaced(area))
        standard_unit = _UNIT_SPELLINGS.get(normalize("NFKC", unit).lower(), unit)
        entity = EntityInfo(
            entity_id.lower(),
            _single_spaced(name),
            area_name,
            id_for(device_class),
            standard_unit,
            id_for(role),
            integration=id_for(platform),
            person=person.lower(),
            model=_single_spaced(model),
        )
        if not ENTITY_ID.fullmatch(entity_id):
            raise FileError(path, line, f"'{entity_id}' is not an entity id")
        if entity.role not in ("", IGNORE, *ROLES):
            raise FileError(path, line, f"'{role}' is not a role; use {', '.join(sorted(ROLES))} or {IGNORE}")
        if person and not (ENTITY_ID.fullmatch(person) and entity.person.startswith("person.")):
            raise FileError(path, line, f"'{person}' is not a person's entity id, which begins with 'person.'")
        if entities.setdefault(entity.entity_id, entity) != entity:
            raise FileError(path, line, f"{entity.entity_id} is described twice, in different ways")
    return entities


def write_entities(path: Path, entities: Iterable[EntityInfo]) -> None:
    write_csv(path, COLUMNS, map(attrgetter(*COLUMNS), entities))


def _single_spaced(text: str) -> str:
    """The cell's text on one line, with single spaces."""
    return " ".join(unescaped(text).split())
