from custom_components.meanwhile.runtime.recording.write_buffer import MAX_ROWS, WriteBuffer
from custom_components.meanwhile.storage.rows import JournalRow

DOOR = "binary_sensor.front_door"


def test_the_buffer_drops_its_oldest_rows_when_full():
    buffer = WriteBuffer()
    for time in range(MAX_ROWS + 1000):
        buffer.add(JournalRow(time / 10, DOOR, str(time)))
    assert (len(buffer.rows), buffer.rows[-1].state) == (MAX_ROWS, str(MAX_ROWS + 999))
