"""What LaTeX's commands and environments take, as far as a proofreader needs to know."""

from __future__ import annotations

import re


def _commands(names: str, argument: int = 0) -> dict[str, int]:
    return dict.fromkeys(names.split(), argument)


# Each command with the number of arguments that come before its prose.
WITHIN_A_WORD = {
    **_commands(
        "CJKunderdot CJKunderline CJKunderwave alert emph enquote fbox hl mbox text textbf"
        " textit textmd textnormal textrm textsc textsf textsl textup uline underline uwave"
    ),
    **_commands("colorbox href hypertarget hyperlink textcolor", 1),
    **_commands("hyperref"),
}
BLOCKS = {
    **_commands(
        "caption centerline chapter framesubtitle frametitle paragraph part section subcaption"
        " subparagraph subsection subsubsection subtitle title"
    ),
    **_commands(  # Those of the classes for Chinese theses.
        "abstract acknowledgement acknowledgements cabstract chapterx cnabstract csubtitle ctitle"
        " enabstract eabstract specialchap zhabstract"
    ),
    **_commands("captionof parbox", 1),
    **_commands("multicolumn multirow resizebox", 2),
}
# These take the same prose twice, in Chinese and in English.
BILINGUAL = _commands("bicaption bichapter bisection bisubcaption bisubsection bititle")
NOTES = _commands("footnote footnotetext marginpar thanks")

# Commands that take no prose, and show nothing, each with the number of its arguments.
INVISIBLE = {
    **_commands(
        "Huge LARGE Large bf bfseries centering em fangsong footnotesize heiti huge indent it"
        " itshape kaishu large lishu noindent normalfont normalsize raggedleft raggedright rm"
        " rmfamily scriptsize sffamily small songti tiny youyuan - /"
    ),
    **_commands("color index label zihao", 1),
}
BREAKS = _commands(
    "\\ bigskip bottomrule clearpage hline item maketitle medskip midrule newline newpage par"
    " smallskip tableofcontents toprule"
)

# These take something other than prose with no braces around it: each with a pattern for that.
UNBRACED = {
    **dict.fromkeys(["input", "include"], re.compile(r"[ \t]*[^\s\\{}%]+")),
    **dict.fromkeys(["font", "openin", "openout"], re.compile(r"[^\n{}%]*")),
    **dict.fromkeys(
        ["coordinate", "draw", "fill", "filldraw", "node", "path", "tikz"],
        re.compile(r"(?=\s*(?:\[[^\[\]]*\]\s*)?[\\(]|\s*\[|\s+at\b)(?:[^;\n]|\n(?!\n)){0,5000};"),
    ),
    "Tree": re.compile(r"\s*\[(?:.|\n(?=\s*[\[\]])){0,5000}\]"),
    "iffalse": re.compile(r"(?s:.*?)(?:\\(?:fi|else)(?![A-Za-z])|\Z)"),
}

# An environment in neither pattern is read, but not written.
PROSE_ENVIRONMENTS = re.compile(
    r"(?:(?:c|e|cn|en|zh|chinese|english)?abstract(?:cn|zh|en)?|ack(?:nowledge?ments?)?|thanks"
    r"|document|appendi(?:x|ces)|conclusions?|dedication|denotation|foreword|introduction|preface"
    r"|resume|summary|titlepage|CJK|landscape|refsection"
    r"|center|flushleft|flushright|minipage|multicols|adjustwidth|quot(?:e|ation)|verse"
    r"|(?:single|onehalf|double)?spac(?:e|ing)|small|footnotesize|large|sloppypar"
    r"|itemize|enumerate|description|list|compact(?:item|enum|desc)|inparaenum"
    r"|(?:sub|wrap|sideways)?(?:figure|table)|tabular[xy]?|tabu|long(?:table|tabu|tblr)|tblr"
    r"|threeparttable|tablenotes"
    r"|frame|(?:alert|example)?block|columns?|framed|mdframed|shaded|tcolorbox"
    r"|answer|assumption|axiom|claim|conjecture|corollary|definition|example|exercise|hint|lemma"
    r"|note|problem|proof|property|proposition|question|remark|solution|theorem|tip|warning"
    r"|cor|defn?|lem|prop|thm)\*?",
    re.IGNORECASE,
)
MATHS_AND_PICTURES = re.compile(
    r"(?:(?:fl|x)?align(?:at|ed)?|array|cases|dmath|(?:display)?math|(?:IEEE)?eqnarray|equation"
    r"|gather|[bBpvV]?matrix|multline|split|algorithmic|thebibliography"
    r"|asy|axis|bytefield|circuitikz|dot2tex|forest|ganttchart|gnuplot|mermaid|mplibcode|plantuml"
    r"|(?:pgf|ps|tikz)?picture|prooftree|sequencediagram|tikzcd|xy)\*?"
)
VERBATIM_ENVIRONMENTS = (
    r"[A-Za-z]*(?:[Vv]erbatim|code|listing)|alltt|comment|filecontents|minted|python|bash|shell"
)
