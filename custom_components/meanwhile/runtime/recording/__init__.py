"""From state changes and the recorder to the journal."""
