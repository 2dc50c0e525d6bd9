"""From a file to its passages of prose, and from their edits back to the file.

``table`` lists the formats, and ``opening`` chooses one. Each has a module, which is imported when
it is needed.
"""
