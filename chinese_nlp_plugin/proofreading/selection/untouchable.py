"""The spans of a text that are not Chinese prose, and that no rule may change.

They are addresses, paths, patterns, literal marks, the choices of an exam question, and Japanese.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.text.characters import HAN, HAN_RUN, encodes
from chinese_nlp_plugin.text.reading import Span
from chinese_nlp_plugin.text.splitting import sentences

_NOT_IN_URL = r"\s<>\"，。；！？、“”‘’（）【】《》「」"
# Han characters belong to a URL where they start a component, or where more components follow.
# Straight after a letter or a digit, they are the sentence going on.
_IN_URL = (
    rf"(?:[^{_NOT_IN_URL}{HAN}]|(?<![A-Za-z0-9{HAN}])[{HAN}]+"
    rf"|(?<![{HAN}])[{HAN}]+(?=[/=&_#]|\.[a-z]))"
)
_URL = rf"(?i:://|(?<![A-Za-z])www\.|(?<=[A-Za-z0-9])\.[a-z]{{2,6}}/){_IN_URL}+"
_LABEL = rf"[A-Za-z0-9_{HAN}-]{{1,63}}"
_DOMAIN = rf"@{_LABEL}(?:\.{_LABEL})*?\.(?:[A-Za-z]{{2,63}}|中国|中國|公司|网络|網絡)"
# A mailbox that ends in letters or digits has no Han character. Any other may reach back far.
_LATIN_MAILBOX, _MAILBOX = re.compile(r"[A-Za-z0-9._%+-]+$"), re.compile(r"[\w.%+-]+$")

# No space shows where a Chinese name in a path meets its sentence, so it is taken to be short.
_FOLDER = r"[\w.()（）-]{1,40}[/\\]{1,2}"
_NAME = rf"[{HAN}](?:[{HAN}\d()（）_-]|(?<=[_-])[A-Za-z]{{1,20}}|[Vv](?=\d)){{0,11}}"
_EXTENSION = r"\.(?!NET)(?:[a-z][a-z0-9]{1,4}|[A-Z][A-Z0-9]{2,3}|7z)(?![A-Za-z0-9])"
# A slash also means "or" and "per", so only such a start makes a path of what has no extension.
_ROOT = r"(?<![A-Za-z0-9./\\])(?:[A-Za-z]:[/\\]{1,2}|(?:~|\.\.?)[/\\]|\\\\|/?[a-z][a-z0-9_-]{2,}/)"
_DRAWING = "\u2550-\u259f´｀▽Д"  # Faces are drawn with these.
_CHOICE = f"[{HAN}]{{1,4}}"
_IN_PATTERN = r"\.[*+]|\\[dswDSW][*+{]"

# Each pattern is compiled and searched for only in a text that has one of its marks.
_PATTERNS_BY_MARKS = (
    ("./", _URL),
    (".", _NAME + _EXTENSION),
    (
        "/\\",
        rf"(?:{_NAME})?[/\\]{{1,2}}(?:{_FOLDER}){{0,20}}(?:{_NAME}|[A-Za-z0-9_.-]+){_EXTENSION}",
    ),
    ("/\\", rf"{_ROOT}(?:{_FOLDER}){{0,20}}(?:{_NAME})?"),
    ("\\", rf"{_NAME}\\{{1,2}}(?=[{HAN}])(?:{_FOLDER}){{0,20}}(?:{_NAME})?"),
    ("^", r"(?<!\w)\^[^\s^]{1,200}\$(?!\w)"),  # A regular expression,
    ("|", r"\((?:\?[:=!]|\?<[=!])?[^()\s|]{1,40}(?:\|[^()\s|]{1,40})+\)"),  # its alternatives,
    ("*+{", rf"[{HAN}]{{0,12}}(?:{_IN_PATTERN})[{HAN}]{{0,12}}"),  # and its wildcards.
    ("?", r"\?[A-Za-z_][A-Za-z0-9_-]*="),  # A query, as in ?page=2.
    (":", r"""(["']):[a-z-]+\1|:[a-z]{1,2}!?(?![A-Za-z0-9_=.(-])"""),  # ":path", and :wq.
    (":;", r"[:;]-?[DPO](?![A-Za-z0-9])\)?"),  # A face, as in :P,
    ("_^", r"[(（](\S)[_^]\1[)）]"),  # (一_一),
    ("（(", rf"[(（](?=[^)）]{{0,8}}[{_DRAWING}])[^()（）\s]{{2,9}}[)）]"),  # or (▔皿▔).
    ("（(", rf"(?<=[(（]){_CHOICE}(?:[ \u3000/／]+{_CHOICE}){{1,3}}(?=[)）])"),  # （必须　必需）
)

_KANA = "\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d"
_ANY_KANA = re.compile(f"[{_KANA}]")
_KANA_IN_A_WORD = re.compile(f"(?<=[{HAN}{_KANA}])[{_KANA}]|[{_KANA}](?=[{HAN}{_KANA}ー])")
_AROUND_KANA = re.compile(f"[{HAN}]?[{_KANA}]+[{HAN}]?")
_COMMON_IN_CHINESE = re.compile("[的了是這們在我他]")
_LEAST_KANA_PER_HAN = 1 / 3
_QUOTED = re.compile("[「『“《（(][^「『“《（(」』”》）)]*[」』”》）)]")


def _is_japanese(sentence: str) -> bool:
    """Tell a Japanese sentence from a Chinese one that borrows a few kana, as 奈雪の茶 does."""
    kana, han = len(_KANA_IN_A_WORD.findall(sentence)), "".join(HAN_RUN.findall(sentence))
    is_chinese = _COMMON_IN_CHINESE.search(han) or not all(encodes(each, "cp932") for each in han)
    return kana > 0 and (kana >= _LEAST_KANA_PER_HAN * len(han) or not is_chinese)


def japanese_sentences(text: str) -> list[Span]:
    """Return the sentences that are passed over as Japanese."""
    spans = sentences(text) if _ANY_KANA.search(text) else ()
    return [span for span in spans if _is_japanese(_QUOTED.sub("", text[slice(*span)]))]


def _japanese(text: str) -> Iterator[Span]:
    """Yield each Japanese sentence, each quotation with kana, and the characters beside kana."""
    yield from japanese_sentences(text)
    yield from (match.span() for match in _QUOTED.finditer(text) if _ANY_KANA.search(match[0]))
    yield from (match.span() for match in _AROUND_KANA.finditer(text))


def _mail_addresses(text: str) -> Iterator[Span]:
    for domain in re.finditer(_DOMAIN, text):
        before = text, max(0, domain.start() - 64), domain.start()
        if mailbox := _LATIN_MAILBOX.search(*before) or _MAILBOX.search(*before):
            yield mailbox.start(), domain.end()


def untouchable(text: str) -> Iterator[Span]:
    """Yield the spans that no rule may change. They may overlap."""
    for marks, pattern in _PATTERNS_BY_MARKS:
        if any(mark in text for mark in marks):
            yield from (match.span() for match in re.finditer(pattern, text))
    if "@" in text:
        yield from _mail_addresses(text)
    if _ANY_KANA.search(text):
        yield from _japanese(text)
