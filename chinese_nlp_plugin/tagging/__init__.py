"""From text to its entities, one step a module. Nothing here imports torch."""
