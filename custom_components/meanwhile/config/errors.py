"""The error for a configuration that is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.core.errors import MeanwhileError


class ConfigError(MeanwhileError):
    """A choice that cannot be used. `translation_key` names the message among the errors of the flow that asked.

    `cause` fills the message's placeholder: an entity id, or the English text of the underlying error.
    """

    def __init__(self, translation_key: str, cause: object = "") -> None:
        super().__init__(str(cause) or translation_key)
        self.translation_key = translation_key
        self.placeholders = {"cause": str(cause)}


@contextmanager
def reraise_as(translation_key: str, *caught: type[Exception]) -> Iterator[None]:
    """Turn an exception of these types into a ConfigError that gives it as the cause."""
    try:
        yield
    except caught as error:
        raise ConfigError(translation_key, error) from error
