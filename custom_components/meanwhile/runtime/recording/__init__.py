"""Records the inputs' state changes in the journal. `journal_writer` drives the other parts.

- Live changes: listener -> clock_jumps -> appender -> write_buffer -> the journal.
- Missed changes: recorder_history reads them, and backfill passes the rows to the appender or to earlier_days.
- Both go through jitter_filters. The appender also runs sign_labels and the pruner.
- read_back reads the journal for a warm-up or a replay.
"""
