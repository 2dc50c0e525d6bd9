"""From texts to edits and entities, on arrays. Any runtime can stand behind it."""
