from chinese_nlp_plugin.results import Entity, Tagging


def marked(text, *names):
    """The text, with each ``name/label`` at its first place."""
    entities = []
    for name, label in (each.split("/") for each in names):
        entities.append(Entity(text.index(name), text.index(name) + len(name), name, label))
    return Tagging(text, tuple(entities))
