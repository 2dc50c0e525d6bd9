"""From a file to its passages of prose, and from their edits back to the file.

``opening`` chooses the format. Each format has a module, which is imported when it is needed.
"""
