"""Characters, lines and files: what is true of text, whichever model reads it."""
