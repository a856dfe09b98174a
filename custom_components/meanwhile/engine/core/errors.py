"""Errors that the user can fix."""


class MeanwhileError(Exception):
    """Bad input. The message names the cause and is shown to the user as it is."""


class LimitError(MeanwhileError):
    """The input exceeds one of the limits."""


class ModelError(MeanwhileError):
    """A model file that cannot be used."""


class NewerModelError(ModelError):
    """A model file in a later format. `version` is the first release that reads it, if the file says."""

    def __init__(self, version: str | None) -> None:
        wanted = f"Meanwhile {version} or later" if version else "the newest Meanwhile"
        super().__init__(f"the model is from a newer release; install {wanted}")
