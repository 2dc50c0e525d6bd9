"""Every stored reranker, ours or a user's, was fitted on evidence that is read from these tables.

Other rows would move its confidences without a word. So do not update a digest: add a table under a
new name, for evidence with a new name. The twins are no evidence, but are built with the shapes.
"""

import hashlib
from importlib import resources

import pytest

from chinese_nlp_plugin import text

DIGESTS = {
    "syllables.txt": "3188c98f0c94d30a9abd3d04fb360337ed3bdd3b01ac8c86e561b6d58a7ce874",
    "shapes.txt": "06efa02ca6ded42aef6af46095b20fc3f17eb55275fb518c0e8f0410a8ba837a",
    "twins.txt": "a22b96245b1ae69e0b2a61da5e4437354d2d84f8242497341fd2ebcdc73f72c2",
}


@pytest.mark.parametrize("name", DIGESTS)
def test_the_rows_are_those_that_rerankers_were_fitted_on(name):
    lines = (resources.files(text) / name).read_text(encoding="utf-8").splitlines()
    rows = "\n".join(line for line in lines if not line.startswith("#"))
    assert hashlib.sha256(rows.encode()).hexdigest() == DIGESTS[name]
