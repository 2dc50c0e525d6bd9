"""The directives and roles of docutils, Sphinx and its usual extensions, by what they hold."""

from __future__ import annotations


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# All is prose, from the first line on.
ADMONITIONS = _names(
    "acks attention caution compound danger epigraph error footer glossary header highlights hint"
    " hlist important line-block note pull-quote replace seealso tab-set tabs tip todo warning"
)
# The argument is a title. The body is prose, unless the directive has a reader of its own.
TITLED = _names(
    "admonition card centered collapse contents csv-table dropdown grid-item-card list-table rubric"
    " sidebar tab tab-item table toggle topic"
)
# The argument is a version, and the rest is prose.
VERSIONED = _names(
    "deprecated version-added version-changed version-deprecated version-removed versionadded"
    " versionchanged versionremoved"
)
# The argument is a path, a condition or a signature. The body is prose, as in any domain.
WITH_A_BODY = _names(
    "attribute autoattribute autoclass autodata autoexception autofunction automethod automodule"
    " class classmethod cmdoption confval container cssclass data decorator describe envvar"
    " exception figure function grid grid-item group-tab ifconfig method module object"
    " only option property rst-class staticmethod toctree type"
)
DOMAINS = ("c:", "cpp:", "http:", "js:", "py:", "rst:", "std:")
NOT_PROSE = _names(
    "autosummary bibliography code code-block code-tab codeauthor currentmodule date default-domain"
    " default-role digraph doctest graph graphviz highlight image include index ipython"
    " jupyter-execute literalinclude math mermaid meta moduleauthor parsed-literal plot"
    " productionlist program role sectionauthor sectnum sourcecode tabularcolumns target-notes"
    " testcleanup testcode testoutput testsetup unicode uml"
)
PROSE_OPTIONS = _names("alt caption subtitle synopsis")
# Fields whose values a program reads: Sphinx's types, and the metadata of a blog.
DATA_FIELDS = _names("author authors category rtype save_as slug tags template type url vartype")

PROSE_ROLES = _names("dfn emphasis strong sub subscript sup superscript t title title-reference")
# These show a name that is also written elsewhere, so they are checked but not changed.
NAMING_ROLES = _names("abbr guilabel menuselection term")
# These hold a target, or ``title <target>``.
LINK_ROLES = _names("any doc download keyword numref ref term")
CODE_ROLES = _names(
    "attr cite class code command const data envvar eq exc file func kbd literal math meth mod obj"
    " option program regexp samp"
)
