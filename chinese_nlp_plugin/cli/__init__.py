"""The ``chinese-nlp`` command. Each subcommand parses, calls and prints."""
