from custom_components.meanwhile.storage.journal import Journal
from custom_components.meanwhile.storage.rows import JournalRow


def test_a_replacement_gets_the_history_up_to_its_own_first_row(tmp_path):
    journal = Journal(tmp_path / "journal.db")
    journal.add(
        [JournalRow(1, "old", "on"), JournalRow(2, "new", "off"), JournalRow(3, "old", "unavailable")],
        ["old", "new"],
        3,
    )
    journal.transfer_history("old", "new")
    assert [reading.state for reading in journal.read(["new"], 0, 9)] == ["on", "off"]


def test_a_change_that_the_recorder_repeats_keeps_by_automation(tmp_path):
    journal = Journal(tmp_path / "journal.db")
    for by_automation in (True, False):
        journal.add([JournalRow(1, "light", "on", by_automation)], ["light"], 1)
    assert [reading.by_automation for reading in journal.read(["light"], 0, 9)] == [True]
