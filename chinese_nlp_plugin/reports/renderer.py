"""What every format of report can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Generic

from chinese_nlp_plugin.engine.processed import Processed, Result
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE


class Renderer(ABC, Generic[Result]):
    """A report is ``head``, then ``render`` of each document, then ``tail``.

    ``coloured`` says that it goes to a terminal that shows colours. ``language`` is that of
    what belongs to no one document, such as a header.
    """

    def __init__(self, coloured: bool = False, language: str = DEFAULT_LANGUAGE) -> None:
        self.coloured, self.language = coloured, language

    def head(self) -> str:
        return ""

    @abstractmethod
    def render(self, processed: Processed[Result]) -> str: ...

    def tail(self, summary: Summary) -> str:
        return ""
