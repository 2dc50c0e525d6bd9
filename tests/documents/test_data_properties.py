"""Whatever is written to a data file or to ASS, a second parser finds the same structure."""

import random
import re
from unittest import mock

import pytest

from chinese_nlp_plugin.cli import correcting
from chinese_nlp_plugin.cli.main import build_parser
from chinese_nlp_plugin.documents.opening import open_text
from tests.documents.data_files import KINDS, prose_of, skeleton
from tests.documents.editing import random_corrections
from tests.servers import fakes

SEEDS = range(15)


@pytest.mark.parametrize("name", KINDS)
def test_write_mends_the_prose_and_nothing_else(name, tmp_path, capsys):
    make, parse = KINDS[name]
    sources = {tmp_path / f"{seed}-{name}": make(random.Random(seed)) for seed in SEEDS}
    for path, source in sources.items():
        path.write_bytes(source.encode())
    command = ["proofread", "--write", "--unsafe", "--no-cache", *map(str, sources)]
    args = build_parser().parse_args(command)
    with mock.patch.object(
        correcting, "load_pipeline", return_value=fakes.pipeline(fakes.TableModel())
    ):
        assert args.run(args) == 0, capsys.readouterr().err

    prose = ""
    for path, source in sources.items():
        written = path.read_bytes().decode()
        assert skeleton(parse(written)) == skeleton(parse(source)), source
        assert written.isascii() == source.isascii()
        prose += prose_of(parse(written))
    assert not re.search("问提|高心|以经", prose)
    assert "问题很严重，大家" in prose


@pytest.mark.parametrize("name", KINDS)
def test_no_edit_however_wild_changes_the_structure(name):
    make, parse = KINDS[name]
    changed = 0
    for seed in SEEDS:
        rng = random.Random(seed)
        source = make(rng)
        document = open_text(name, source)
        written = document.corrected_source(random_corrections(document, rng))
        assert skeleton(parse(written)) == skeleton(parse(source)), (source, written)
        changed += written != source
    assert changed > len(SEEDS) / 2
