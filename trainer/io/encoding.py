"""Detects the encoding of a text file: UTF-8, or what Excel and Notepad save on Windows."""

from pathlib import Path

from charset_normalizer import from_bytes

# A few letters are too little evidence to choose among all code pages: unrestricted, a short file's °C reads as Big5.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SAMPLE_BYTES = 2**23
_ABOVE_ASCII = bytes(range(128, 256))
UNKNOWN_ENCODING = "the file is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8 (in Excel, 'CSV UTF-8')"


def encoding_of(path: Path) -> str:
    """Detect the encoding from the file's start, because a history can be larger than the memory."""
    with path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
        if file.read(1):
            sample = sample.rstrip(_ABOVE_ASCII)  # the sample must not end inside a character
    found = from_bytes(sample, cp_isolation=_ENCODINGS).best()
    return found.encoding if found and found.encoding != "utf_8" else "utf-8-sig"
