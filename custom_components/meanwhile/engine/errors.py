"""Faults that the user can put right."""


class MeanwhileError(Exception):
    """Bad input. The message names the cause and is shown to the user as it is."""


class ModelError(MeanwhileError):
    """A model file that cannot be used."""


class NewerModelError(ModelError):
    """A model file in a format that only a later release reads."""

    def __init__(self, version: str) -> None:
        super().__init__(f"the model has a newer format; install Meanwhile {version} or later")
        self.version = version
