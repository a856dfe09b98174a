"""Constants that the parts of the integration share. config/ids.py explains references and model keys."""

import logging

DOMAIN = "meanwhile"
LOGGER = logging.getLogger(__package__)

# Keys of the config entry's data.
CONF_INPUTS = (
    "inputs"  # the inputs that the starter and the adapters use and the journal records; their ids are references
)
CONF_DECLINED = "declined"  # the references of entities that were offered and turned down
CONF_MODEL = "model"  # the file name of the trained model; absent with the starter
CONF_REFERENCES = "references"  # the reference of each input of the trained model, by model key
TRAINED_KEYS = CONF_MODEL, CONF_REFERENCES
CONF_EARLIER = "earlier"  # the TRAINED_KEYS of the previous model; empty if that was the starter
CONF_ERASED = "erased"  # when everything was erased; older history is not read from the recorder again

# Keys of the config entry's options.
CONF_MAX_PAUSES = "max_pauses"  # seconds, by activity id
CONF_CALENDAR_DAYS = "calendar_days"  # how many days back the timeline calendar shows
CONF_LEARNING = "learning"  # whether the labels are learned on the device

# Types of subentry.
SURE_SIGN = "sure_sign"
ACTIVITY = "activity"

# Keys of a subentry's data. An added activity has only the first.
CONF_ACTIVITY = "activity"  # the activity's name
CONF_ENTITY = "entity"  # a reference
CONF_STATE = "state"
CONF_LONGEST = "longest"  # seconds, after which the entity counts as stuck

LONGEST_RESTART_S = 900  # if Home Assistant is down for longer, that time is a gap
RECORDER_DAYS = 10  # how much history the recorder keeps by default
