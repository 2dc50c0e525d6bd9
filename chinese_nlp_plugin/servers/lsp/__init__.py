"""``chinese-nlp lsp``: the language server."""
