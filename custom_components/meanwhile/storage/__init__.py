"""Everything on disk: the journal, labels, timeline and models. Functions that are not async block."""
