"""MDX: Markdown with JavaScript's imports, exports, expressions and JSX."""

from __future__ import annotations

from chinese_nlp_plugin.documents.formats.markdown import Markdown


class Mdx(Markdown):
    """Markdown in which JavaScript is not prose."""
