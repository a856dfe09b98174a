"""Finds keywords in names. The tables are in `keywords/`."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from unicodedata import normalize

from slugify import slugify


@lru_cache(4096)
def normalize_name(text: str) -> str:
    """Lower case and without accents, so that Küche, Kueche and an entity id's kuche are one word."""
    # Accents are stripped first, because slugify would load 3 MiB of tables for them.
    bare = re.sub("[\u0300-\u036f]", "", normalize("NFKD", text.casefold()))
    return re.sub(r"(?<=[aou])e", "", slugify(bare, separator=" "))


class Vocabulary:
    def __init__(self, words: Mapping[str, Sequence[str]]) -> None:
        self.words = words
        self._patterns = {key: _pattern(", ".join(languages)) for key, languages in words.items()}

    def find(self, text: str) -> str | None:
        """The first key with a keyword in the text."""
        return next((key for key, pattern in self._patterns.items() if pattern.search(normalize_name(text))), None)

    def has(self, key: str, text: str) -> bool:
        return bool(self._patterns[key].search(normalize_name(text)))

    def without(self, key: str, text: str) -> str:
        return self._patterns[key].sub("", normalize_name(text))

    def without_any(self, text: str) -> str:
        for key in self._patterns:
            text = self.without(key, text)
        return text

    def before(self, key: str, text: str) -> str:
        """The words before the first of the key's keywords, or all words if there is none."""
        return self._patterns[key].split(normalize_name(text))[0].strip()

    def after(self, key: str, text: str) -> str:
        """The words after the last of the key's keywords, or all words if there is none."""
        return self._patterns[key].split(normalize_name(text))[-1].strip()


def _pattern(phrases: str) -> re.Pattern[str]:
    choices = (r"\w*".join(map(normalize_name, phrase.split("*"))).replace(" ", " ?") for phrase in phrases.split(", "))
    # A short number counts things, as in "tv2". A long one makes a product's code, as in "pc321".
    return re.compile(rf"\b(?:{'|'.join(choices)})s?\d{{0,2}}\b")
