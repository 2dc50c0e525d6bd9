"""LaTeX: running text, and the arguments of the commands that are known to take prose.

Any other command may take a label, a file or a font by its Chinese name, so its arguments are
left alone. An unknown environment may hold code or a drawing, so its text is never written.
"""

from __future__ import annotations

import re
from collections import Counter, deque
from typing import Any, ClassVar

from pylatexenc import latexwalker, macrospec

from chinese_nlp_plugin.documents.formats import latex_names as names
from chinese_nlp_plugin.documents.passages import SWITCH, PassageBuilder
from chinese_nlp_plugin.documents.text_document import BLANK_LINE, MarkedUpDocument
from chinese_nlp_plugin.errors import InputError

_NEW_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting|(?:New|Declare)TCBListing)"
    r"(?:\[[^\[\]]*\])?\{([A-Za-z]+)\}"
)
_NEW_THEOREM = re.compile(r"\\(?:newtheorem\*?|declaretheorem(?:\[[^\[\]]*\])?)\{([^{}]+)\}")
_SHORT_VERBATIM = re.compile(
    r"^[^%\n]{0,200}?\\(?:lstMakeShortInline(?:\[[^\[\]]*\])?|(?:Make|Define)ShortVerb\*?)"
    r"\{?\\?([|!@+\"])",
    re.MULTILINE,
)
_OPTIONAL = r"\[(?:[^\[\]]|\[[^\[\]]{0,1000}\]){0,5000}\]"
_GAP = r"[ \t]*(?:\n[ \t]*)?"
_OPTIONS = re.compile(rf"(?:\*|#\d|{_OPTIONAL})*")
# Beamer's overlays, as in \item<2->, count as options.
_BEFORE_ARGUMENT = re.compile(rf"(?:\*|#\d|<[\d+,. -]+>|{_GAP}{_OPTIONAL})*(?:{_GAP}(?=\{{))?")
_NEXT_ARGUMENT = re.compile(rf"\{{|{_GAP}\[")
_PARAGRAPH_BREAK = re.compile("\n\n")
_PLAIN = re.compile(r"[^\\{}$%]+")
_IN_TEXT = re.compile(r"[ \t\r\n]+|``|''|---?|[&~#^_]")
_READ_AS = {"``": "“", "''": "”", "--": "–", "---": "—", "~": "\u00a0"}


def _parsable(builder: PassageBuilder) -> str:
    """Return the source at the same length, masked to hold only groups, maths and commands.

    Verbatim text becomes a bare command. Environments become commands too, since a definition or
    an included file may open one and not close it. Han characters, which would lengthen the name
    of the command before them, become full stops. A blank line becomes an empty one.
    """
    source = builder.source
    environments = "|".join([names.VERBATIM_ENVIRONMENTS, *_NEW_VERBATIM.findall(source)])
    marks = set(_SHORT_VERBATIM.findall(source))
    short = "".join(rf"|\{mark}(?![lcrpX]+[|{{}}]|\}})[^\n{mark}]+\{mark}" for mark in marks)
    hard_to_parse = re.compile(
        rf"(?P<verbatim>\\begin\{{(?P<name>(?:{environments})\*?)\}}(?s:.*?)(?:\\end\{{(?P=name)\}}|(?P<open>\Z))"
        rf"|\\(?:verb\*?|lstinline(?:{_OPTIONAL})?|mint(?:inline)?(?:{_OPTIONAL})?\{{\w+\}})"
        r"(?P<mark>[^A-Za-z\s{}\[\\]).{0,1000}?(?P=mark)"
        r"|\\(?:url|path|nolinkurl|lstinline)\{[^{}\n]*\}|\\[^\W\x00-\x7f]+"
        rf"{short})"
        r"|\\href\{(?P<address>[^{}\n]*)\}|\\(?P<environment>begin|end)|(?P<column>\{\$\})"
        r"|\\.|%.*"
    )

    def masked(match: re.Match[str]) -> str:
        if match["open"] is not None:
            builder.unclosed(match.start(), f"\\begin{{{match['name']}}}")
        if match["verbatim"]:
            return "\\" + "V" * (len(match[0]) - 2) + "*" if len(match[0]) > 2 else "\\V"
        if match["address"]:
            return "\\href{" + "." * len(match["address"]) + "}"
        if match["column"]:
            return "{.}"
        return match[0].upper() if match["environment"] else match[0]

    source = hard_to_parse.sub(masked, re.sub("\r(?!\n)", "\n", source))
    source = re.sub(r"\n([ \t]+)\n", r"\n\n\1", source.replace("\r", " "))
    return re.sub(r"[^\x00-\x7f]", ".", source)


class _Parser(latexwalker.LatexWalker):
    """A strict parser that knows no command, so that arguments are plain groups."""

    def __init__(self, source: str) -> None:
        super().__init__(source, macrospec.LatexContextDb(), tolerant_parsing=False)

    def get_token(self, pos: int, *args: Any, **options: Any) -> Any:
        """Take plain text in one token, as a token for each character is many times as slow."""
        if plain := _PLAIN.match(self.s, pos):
            return latexwalker.LatexToken("char", plain[0], pos, len(plain[0]), pre_space="")
        return super().get_token(pos, *args, **options)


class _Reader:
    """Walks the parser's nodes, and gives each command the groups that follow it."""

    def __init__(self, builder: PassageBuilder) -> None:
        self._builder = builder
        self._parsable = _parsable(builder)
        self._position = 0  # Text before this has been dealt with.
        self._notes: list[Any] = []  # Footnotes wait for the end of their paragraph.
        self._theorems = set(_NEW_THEOREM.findall(builder.source))
        self._unknown: Counter[str] = Counter()  # The open environments that may not hold prose.

    def read(self) -> None:
        self._read_nodes(_Parser(self._parsable).get_latex_nodes()[0])
        self._end_passage()

    def _read_nodes(self, nodes: list[Any]) -> None:
        rest = deque(nodes)
        while rest:
            node = rest.popleft()
            start, end = max(node.pos, self._position), node.pos + node.len
            if end <= start or (start > node.pos and isinstance(node, latexwalker.LatexMacroNode)):
                continue
            if isinstance(node, latexwalker.LatexCharsNode):
                self._builder.prose(start, end, _IN_TEXT, self._add_markup)
            elif isinstance(node, latexwalker.LatexGroupNode):
                self._read_nodes(node.nodelist)
            elif isinstance(node, latexwalker.LatexMacroNode):
                self._read_command(node, rest)
            elif isinstance(node, latexwalker.LatexCommentNode):
                self._read_comment(start, end)
            else:
                self._builder.stand_in(start, end)

    def _read_comment(self, start: int, end: int) -> None:
        comment = self._builder.source[start:end]
        ends_paragraph = _PARAGRAPH_BREAK.search(self._parsable, start, end + 2)
        if ends_paragraph or SWITCH.search(comment):
            self._end_passage()
        self._builder.comment(comment, start)

    def _read_command(self, node: Any, rest: deque[Any]) -> None:
        name = node.macroname
        self._position = node.pos + node.len
        if name in ("BEGIN", "END"):
            self._read_environment(name, rest)
        elif name in names.WITHIN_A_WORD:
            self._read_nodes(self._prose_argument(rest, names.WITHIN_A_WORD[name]))
        elif name in names.BLOCKS:
            self._end_passage()
            self._read_nodes(self._prose_argument(rest, names.BLOCKS[name]))
            self._end_passage()
        elif name in names.BILINGUAL:
            for group in [self._argument(rest), self._argument(rest)]:
                self._notes.append([group] if group else [])
            self._end_passage()
        elif name in names.UNBRACED and self._pass(names.UNBRACED[name]):
            self._builder.stand_in(node.pos, self._position)
            is_closed = self._parsable.endswith(("\\fi", "\\else"), 0, self._position)
            if name == "iffalse" and not is_closed:
                self._builder.unclosed(node.pos, "\\iffalse")
        elif name in names.NOTES:
            self._builder.stand_in(node.pos, self._position)
            self._notes.append(self._prose_argument(rest, 0))
        elif name in names.INVISIBLE:
            for _ in range(names.INVISIBLE[name]):
                self._argument(rest)
        elif name in names.BREAKS:
            self._end_passage()
            self._pass(_OPTIONS)
        elif name in ("%", "&", "#", "$", "_", "{", "}", " "):
            self._builder.stand_in(node.pos, self._position, name)
        else:
            while self._argument(rest):
                pass
            self._builder.stand_in(node.pos, self._position)

    def _read_environment(self, command: str, rest: deque[Any]) -> None:
        group = self._argument(rest)
        if group is None:
            self._end_passage()
            return
        name = self._builder.source[group.pos + 1 : self._position - 1]
        if command == "BEGIN" and names.MATHS_AND_PICTURES.fullmatch(name):
            if not self._skip_environment("{" + name + "}", rest):
                self._builder.unclosed(group.pos, f"\\begin{{{name}}}")
            self._builder.stand_in(group.pos, self._position)
            return
        while command == "BEGIN" and _NEXT_ARGUMENT.match(self._parsable, self._position):
            if not self._argument(rest):
                break
        self._end_passage()
        if not names.PROSE_ENVIRONMENTS.fullmatch(name) and name not in self._theorems:
            self._unknown[name] += 1 if command == "BEGIN" else -1
            if self._unknown[name] <= 0:
                del self._unknown[name]
            self._builder.editable = not self._unknown

    def _skip_environment(self, name: str, rest: deque[Any]) -> bool:
        """Pass to the end of an environment, and return whether it has one."""
        opening, ending = "\\BEGIN" + name, "\\END" + name
        depth = 1
        while rest:
            node = rest.popleft()
            self._position = node.pos + node.len
            depth += self._parsable.startswith(opening, node.pos)
            depth -= self._parsable.startswith(ending, node.pos)
            if depth == 0:
                self._position = node.pos + len(ending)
                return True
        return False

    def _argument(self, rest: deque[Any]) -> Any:
        """Pass any options, and take the group that follows them. None if there is none."""
        self._pass(_BEFORE_ARGUMENT)
        while rest and rest[0].pos + rest[0].len <= self._position:
            rest.popleft()
        is_next = rest and rest[0].pos == self._position
        if not is_next or not isinstance(rest[0], latexwalker.LatexGroupNode):
            return None
        self._position += rest[0].len
        return rest.popleft()

    def _prose_argument(self, rest: deque[Any], arguments_before: int) -> list[Any]:
        for _ in range(arguments_before):
            self._argument(rest)
        group = self._argument(rest)
        if group is None:
            return []
        self._position = group.pos
        return [group]

    def _pass(self, pattern: re.Pattern[str]) -> bool:
        if match := pattern.match(self._parsable, self._position):
            self._position = match.end()
        return match is not None

    def _add_markup(self, match: re.Match[str]) -> None:
        if match[0] == "&" or _PARAGRAPH_BREAK.search(self._parsable, *match.span()):
            self._end_passage()
        elif match[0].isspace():
            self._builder.space(*match.span())
        elif match[0] in _READ_AS:
            self._builder.stand_in(*match.span(), _READ_AS[match[0]])
        else:
            self._builder.stand_in(*match.span())

    def _end_passage(self) -> None:
        self._builder.end_passage()
        notes, self._notes = self._notes, []
        position = self._position
        for note in notes:
            self._position = 0
            self._read_nodes(note)
            self._end_passage()
        self._position = position


class Latex(MarkedUpDocument):
    """A document, or a file that one includes. Its braces and its maths must be balanced."""

    ESCAPES: ClassVar[dict[str, str]] = {mark: "\\" + mark for mark in "%&#$_{}"}
    MARKUP = re.compile(
        rf"\\(?:[A-Za-z]+|.)\s*[\[*{{]?|\}}\s*[\[{{]|[~^|]|``|''|\$+|{BLANK_LINE}", re.DOTALL
    )

    def _read(self, builder: PassageBuilder) -> None:
        try:
            _Reader(builder).read()
        except latexwalker.LatexWalkerParseError as error:
            opened = [position for _, position, *_ in error.open_contexts]
            at = opened[0] if opened else error.pos or 0
            raise self.error_at(at, "braces or maths are not balanced", "unclosed") from None
        except RecursionError:
            raise InputError("braces are nested too deeply", self.name, code="too-deep") from None
