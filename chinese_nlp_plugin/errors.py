"""The one exception that blames the input and not the program."""


class InputError(ValueError):
    """A file, model or argument cannot be used. The message is one line that says why."""
