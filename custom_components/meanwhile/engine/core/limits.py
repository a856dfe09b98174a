"""Limits on the size of a home, a history and a model."""

from .errors import LimitError

MIB = 2**20

INPUTS = 1000
CHANNELS = 1200  # an enumerated input has one for each state; more would not fit in a model file
AREAS = 100
PEOPLE = 100
ACTIVITIES = 64
LSTM_UNITS = 1024
ADAPTERS = 16  # of one model; `train` makes up to four, and `learn` adds up to three
HISTORY_BYTES = 4096 * MIB
HISTORY_YEARS = 10
MODEL_BYTES = 12 * MIB
MODEL_UNPACKED_BYTES = 64 * MIB

# Far above what the trainer writes. They keep a damaged or hostile model from taking all memory or time.
MODEL_MEMBERS = 64
MODEL_JSON_BYTES = 4 * MIB
ADAPTER_LAYERS = 8
SURE_SIGNS = 1000
EMBEDDING_WIDTH = 4096
EMBEDDING_VALUES = 2**24
STEP_VALUES = 2**24
STEP_OPERATIONS = 2**32


def check_count(what: str, count: int, limit: int) -> None:
    if count > limit:
        raise LimitError(f"{count:,} {what} are more than the limit of {limit:,}")
