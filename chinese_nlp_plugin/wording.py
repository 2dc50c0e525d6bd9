"""What users read, in both of their languages."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Wording(NamedTuple):
    """One thing, said in Chinese and in English."""

    zh: str
    en: str

    def in_language(self, language: str) -> str:
        """Return the text in ``language``, which is one of ``LANGUAGES``."""
        return self[LANGUAGES.index(language)]

    @staticmethod
    def join(sentences: Sequence[Wording]) -> Wording:
        """Return the sentences, one after another."""
        return Wording("".join(s.zh for s in sentences), " ".join(s.en for s in sentences))


LANGUAGES = Wording._fields
DEFAULT_LANGUAGE = "zh"
