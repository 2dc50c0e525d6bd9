"""Plain text, by lines or by paragraphs. A line that holds a switch counts as a comment."""

from __future__ import annotations

from chinese_nlp_plugin.documents.passages import PassageBuilder
from chinese_nlp_plugin.documents.text_document import LINE, TextDocument
from chinese_nlp_plugin.documents.wrapping import LineJoiner


class Lines(TextDocument):
    """Each line is a passage, exactly as it stands."""

    def _read(self, builder: PassageBuilder) -> None:
        for line in LINE.finditer(self.source):
            if not builder.comment(line[1]):
                builder.literal(*line.span(1))
                builder.end_passage()


class Paragraphs(TextDocument):
    """Wrapped lines are joined."""

    def _read(self, builder: PassageBuilder) -> None:
        joiner = LineJoiner(builder, builder.literal)
        previous_end = 0
        for line in LINE.finditer(self.source):
            if line.start() > previous_end:  # Empty lines lie between.
                joiner.end_paragraph()
            joiner.add_line(*line.span(1))
            previous_end = line.end()
