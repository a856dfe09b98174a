"""Types, errors, limits and time arithmetic that every other layer uses."""
