"""The model file, and the starter model that is shipped."""
