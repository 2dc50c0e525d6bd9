"""A folder from ``fairseq-preprocess``, read back as text for the spelling task."""

from __future__ import annotations

from pathlib import Path

from fairseq.data import Dictionary, data_utils

from chinese_nlp_plugin.decoding.vocabulary import EOS, UNK
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.text.differences import Pair


def _text(ids: list[int], dictionary: Dictionary) -> str:
    return "".join("\ufffd" if each == UNK else dictionary[each] for each in ids if each != EOS)


class BinarizedData:
    """Offers what ``PreparedData`` does, for text that was split into characters."""

    def __init__(self, folder: str, languages: tuple[str | None, str | None]) -> None:
        self._folder = Path(folder)
        if None in languages and self._folder.is_dir():
            languages = data_utils.infer_language_pair(folder)
        self._languages = languages
        paths = [self._folder / f"dict.{language}.txt" for language in languages]
        if not all(path.is_file() for path in paths):
            raise InputError("not made by `chinese-nlp prepare` or fairseq-preprocess", folder)
        self.dictionaries = [Dictionary.load(str(path)) for path in paths]

    def has(self, split: str) -> bool:
        """Return whether the split exists."""
        return any(self._folder.glob(f"{split}.*.idx"))

    def _texts(self, split: str, language: str | None, dictionary: Dictionary) -> list[str]:
        prefix = self._folder / f"{split}.{self._languages[0]}-{self._languages[1]}.{language}"
        dataset = data_utils.load_indexed_dataset(str(prefix), dictionary)
        if dataset is None:
            raise InputError("no such file", f"{prefix}.idx")
        return [_text(dataset[index].tolist(), dictionary) for index in range(len(dataset))]

    def pairs(self, split: str) -> list[Pair]:
        """Return the split's pairs. A character that preprocessing lost comes back as U+FFFD."""
        sources = self._texts(split, self._languages[0], self.dictionaries[0])
        targets = self._texts(split, self._languages[1], self.dictionaries[1])
        return list(map(Pair, sources, targets))
