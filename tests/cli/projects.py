"""Small projects for ``proofread``."""

from pathlib import Path

import docx

from tests import toy

CONFIG = """# Ours.
checks = ["punctuation"]
exclude = ["drafts/"]

[rules]
"问提" = "问题"
"""


def write(name, text):
    return toy.write(Path(name), text)


def write_word(name, *paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(name)
