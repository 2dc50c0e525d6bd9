"""Random data files with typos and ASCII marks in prose and syntax alike, and second parsers.

Each parser gives a tree, in which prose is a ``Prose`` and all else must never change.
"""

import csv
import io
import json
import re

import json5
import numpy
import pysubs2
import yaml
from babel.messages.pofile import read_po
from ruamel.yaml import YAML

SENTENCES = [
    "这个问提很严重,大家都很着急。",
    "大家都很高心;明天就要放假了。",
    "𠮷先生以经走了。",
    "问提",
]
PLACEHOLDERS = [
    *("{问提}", "%s", "%(问提)s", "{{ 问提,高心 }}", "${问提}", '<a title="问提,高心">', "</a>"),
    *("{n, number, 问提}", "`问提,高心`", "&nbsp;", "%1$s", "$t(问提,高心)"),
]
MARKS = ['"', "'", "\\ ", "\n", "\n\n", "\t", " #", ": ", "- ", "  ", "[", ","]
KEYS = ["问提", "高心,以经", "常见问提:说明", "id"]
_NOT_PROSE = re.compile("|".join(map(re.escape, [*PLACEHOLDERS, '"', "\\", "\n", "\t"])))


class Prose(str):
    """A string that may be corrected."""


def skeleton(tree):
    """The tree with each string of prose reduced to its placeholders, escapes and line ends."""
    if isinstance(tree, Prose):
        return "prose", _NOT_PROSE.findall(tree)
    if isinstance(tree, dict):
        return {key: skeleton(value) for key, value in tree.items()}
    return [skeleton(item) for item in tree] if isinstance(tree, list) else tree


def prose_of(tree):
    if isinstance(tree, dict):
        return prose_of(list(tree.values()))
    if isinstance(tree, list):
        return "\n".join(map(prose_of, tree))
    return _NOT_PROSE.sub("\n", tree) if isinstance(tree, Prose) else ""


def _as_prose(tree):
    if isinstance(tree, dict):
        return {key: _as_prose(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return [_as_prose(item) for item in tree]
    return Prose(tree) if isinstance(tree, str) else tree


def _message(rng, marks=MARKS):
    extras = [rng.choice(rng.choice([SENTENCES, PLACEHOLDERS, marks])) for _ in range(3)]
    parts = [rng.choice(SENTENCES), *extras[: rng.randrange(4)]]
    rng.shuffle(parts)
    return "".join(parts)


def _tree(rng, depth=2):
    kind = rng.randrange(3, 5) if depth == 2 else rng.randrange(5 if depth else 3)
    if kind == 3:
        return {key: _tree(rng, depth - 1) for key in rng.sample(KEYS, 3)}
    if kind == 4:
        return [_tree(rng, depth - 1) for _ in range(3)]
    return _message(rng) if kind else rng.choice([1, 2.5, None, True])


def _table(rng, delimiter):
    stream = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = rng.choice(["\n", "\r\n"])
    writer = csv.writer(stream, delimiter=delimiter, quoting=quoting, lineterminator=ending)
    writer.writerow(["id", "常见问提", "高心,以经"])
    writer.writerows([number, _message(rng), _message(rng)] for number in range(3))
    return stream.getvalue()


def _read_table(text, delimiter):
    options = {"delimiter": delimiter, "quotechar": '"', "comments": None, "dtype": object}
    header, *rows = numpy.loadtxt(io.StringIO(text), **options).tolist()
    return [header, *([number, *map(Prose, cells)] for number, *cells in rows)]


def _json(rng, indent=None):
    return json.dumps(_tree(rng), ensure_ascii=rng.random() < 0.5, indent=indent) + "\n"


def _read_json(text):
    """json5 leaves surrogate pairs as they are written, which does no harm to a comparison."""
    return _as_prose(json5.loads(text))


def _yaml(rng):
    text = yaml.dump(
        _tree(rng),
        allow_unicode=rng.random() < 0.7,
        default_flow_style=rng.random() < 0.3,
        default_style=rng.choice([None, None, None, "'", '"', "|", ">"]),
        width=rng.choice([20, 80]),
    )
    return "# 这个问提很严重。\n" + text


def _po(rng):
    def quoted(text):
        cut = rng.randrange(len(text))
        halves = [text[:cut], text[cut:]] if rng.random() < 0.5 else [text]
        return "\n".join(json.dumps(half, ensure_ascii=False) for half in halves)

    entries = ['msgid ""\nmsgstr "Language: zh_CN\\nLast-Translator: 问提,高心\\n"\n']
    for key in KEYS:
        plural = rng.choice(["msgstr", 'msgid_plural "问提,高心"\nmsgstr[0]'])
        entries.append(
            f'#. 问提,高心\nmsgctxt "问提"\nmsgid "{key}"\n{plural} {quoted(_message(rng))}\n'
        )
    return "\n".join([*entries, '#~ msgid "旧"\n#~ msgstr "问提"\n'])


def _read_po(text):
    catalogue = read_po(io.StringIO(text), abort_invalid=True)
    tree = [catalogue.last_translator, [each.string for each in catalogue.obsolete.values()]]
    for each in list(catalogue)[1:]:
        string = each.string[0] if each.pluralizable else each.string
        tree.append([each.id, each.context, each.auto_comments, Prose(string)])
    return tree


def _ass(rng):
    script = pysubs2.SSAFile()
    script.info["Title"] = "这个问提很严重,大家都很着急。"
    script.styles["问提"] = pysubs2.SSAStyle(fontname="高心黑体")
    for number in range(4):
        markup = [r"{\fn问提,高心}", r"\N", r"\h", ",", r"{\pos(1,2)}", r"{\p1}m 0,问提{\p0}"]
        text = "".join(rng.choice(rng.choice([SENTENCES, markup])) for _ in range(4))
        kind = rng.choice(["Dialogue", "Dialogue", "Comment"])
        names = {"style": "问提", "name": "高心", "effect": "以经;问提"}
        script.append(pysubs2.SSAEvent(number, number + 10, text, type=kind, **names))
    return script.to_string(rng.choice(["ass", "ssa"]))


def _read_ass(text):
    script = pysubs2.SSAFile.from_string(text)
    markup = re.compile(r"\{\\p1\}.*?\{\\p0\}|\{.*?\}|\\.")
    tree = [script.info, {name: style.as_dict() for name, style in script.styles.items()}]
    for event in script:
        shown = (
            event.text
            if event.is_comment
            else Prose(_NOT_PROSE.sub("", markup.sub("", event.text)))
        )
        tree.append([event.as_dict() | {"text": shown}, markup.findall(event.text)])
    return tree


# The name of a file, how to make it, and how a second parser reads it.
KINDS = {
    "commas.csv": (lambda rng: _table(rng, ","), lambda text: _read_table(text, ",")),
    "semicolons.csv": (lambda rng: _table(rng, ";"), lambda text: _read_table(text, ";")),
    "a.tsv": (lambda rng: _table(rng, "\t"), lambda text: _read_table(text, "\t")),
    "a.json": (lambda rng: _json(rng, rng.choice([None, 1])), _read_json),
    "a.jsonl": (
        lambda rng: _json(rng) + _json(rng),
        lambda text: [_read_json(line) for line in text.splitlines()],
    ),
    "a.yaml": (_yaml, lambda text: _as_prose(YAML(typ="safe", pure=True).load(text))),
    "a.po": (_po, _read_po),
    "a.ass": (_ass, _read_ass),
}
