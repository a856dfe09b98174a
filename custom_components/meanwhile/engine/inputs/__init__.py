"""From an entity to an input: its role and kind, and how its states become levels."""
