"""Names that the parts of the integration share."""

import logging

DOMAIN = "meanwhile"
LOGGER = logging.getLogger(__package__)

# In a config entry: the name of the model's file, and each input's entity by the id that the model knows it by.
CONF_MODEL = "model"
CONF_INPUTS = "inputs"

# Not every household wants these on its dashboards, so their entities start disabled.
PRIVATE_ACTIVITIES = {"toileting"}
