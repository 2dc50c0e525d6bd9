"""From a reading of a passage to its edits: one module for each check, and then select."""
