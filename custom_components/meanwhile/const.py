"""Names that the parts of the integration share."""

import logging

DOMAIN = "meanwhile"
LOGGER = logging.getLogger(__package__)

# A config entry names an entity by a reference: its registry id, which survives a rename, or else its entity id.
# The inputs, which the starter uses and the journal keeps, with references as their ids; and entities turned down.
CONF_INPUTS = "inputs"
CONF_DECLINED = "declined"
# With a trained model: the name of its file, and each of its inputs' reference by the id that it knows it by.
TRAINED_KEYS = CONF_MODEL, CONF_REFERENCES = "model", "references"
# Those two of the model before, or neither if that was the starter.
CONF_EARLIER = "earlier"
# When everything was erased. Nothing before it is read from the recorder again.
CONF_ERASED = "erased"
# In the options: seconds, by activity; and how many days back the timeline calendar shows.
CONF_MAX_PAUSES = "max_pauses"
CONF_CALENDAR_DAYS = "calendar_days"

LONGEST_RESTART_S = 900  # if Home Assistant is down for longer, that time is a gap
RECORDER_DAYS = 10  # what the recorder keeps by default

# The kinds of subentry, and their fields.
SURE_SIGN, ACTIVITY = "sure_sign", "activity"
CONF_ENTITY, CONF_ACTIVITY, CONF_STATE, CONF_LONGEST = "entity", "activity", "state", "longest"
