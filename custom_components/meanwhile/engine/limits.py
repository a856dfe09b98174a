"""The largest job that Meanwhile takes on."""

from .errors import MeanwhileError

MIB = 2**20

INPUTS = 1000
CHANNELS = 1200  # an enumerated input has one for each state; more would not fit in a model file
AREAS = 100
ACTIVITIES = 64
LSTM_UNITS = 1024
HISTORY_BYTES = 4096 * MIB
HISTORY_YEARS = 10
MODEL_BYTES = 12 * MIB
MODEL_UNPACKED_BYTES = 64 * MIB


def check_count(what: str, count: int, limit: int) -> None:
    if count > limit:
        raise MeanwhileError(f"{count:,} {what} are more than the limit of {limit:,}")
