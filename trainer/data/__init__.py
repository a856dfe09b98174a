"""From a history and labels to training batches."""
