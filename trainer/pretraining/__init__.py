"""Pre-trains the starter, on simulated homes alone."""
