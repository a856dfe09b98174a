"""Everything on disk: the journal, labels, timeline and models. A function that is not async blocks."""
