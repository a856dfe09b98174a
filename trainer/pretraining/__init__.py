"""Makes the starter, from simulated homes alone."""
