"""What is known of an entity before its states are read."""

from typing import NamedTuple

IGNORE = "ignore"


class EntityInfo(NamedTuple):
    """An entity's metadata.

    `name` includes the name of its `device`, `model` is that device's, and `category` is its entity category.
    `person` is the entity id of the device's owner.
    """

    entity_id: str
    name: str = ""
    area: str = ""
    device_class: str = ""
    unit: str = ""
    role: str = ""
    device: str = ""
    integration: str = ""
    category: str = ""
    person: str = ""
    model: str = ""
    translation_key: str = ""

    @property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]

    @property
    def object_id(self) -> str:
        return self.entity_id.partition(".")[2]
