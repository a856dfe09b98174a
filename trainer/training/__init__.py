"""From history and labels to trained networks."""
