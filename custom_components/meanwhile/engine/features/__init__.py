"""From readings to the networks' inputs: steps, per-channel features, and one stream per area."""
