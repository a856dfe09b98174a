"""Names that the parts of the integration share."""

import logging

DOMAIN = "meanwhile"
LOGGER = logging.getLogger(__package__)

# A config entry names an entity by a reference: its registry id, which survives a rename, or else its entity id.
# With a trained model: the name of its file, and each input's reference by the id that the model knows it by.
CONF_MODEL = "model"
CONF_REFERENCES = "references"
# With the starter: the inputs, whose ids are references, and the references of entities that were turned down.
CONF_INPUTS = "inputs"
CONF_DECLINED = "declined"
# In the options: seconds, by activity.
CONF_MAX_PAUSES = "max_pauses"

# The kinds of subentry, and their fields.
SURE_SIGN, ACTIVITY = "sure_sign", "activity"
CONF_ENTITY, CONF_ACTIVITY, CONF_STATE, CONF_LONGEST = "entity", "activity", "state", "longest"

# Not every household wants these on its dashboards, so their entities start disabled.
PRIVATE_ACTIVITIES = {"toileting"}
