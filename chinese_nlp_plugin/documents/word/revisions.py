"""Writing into a paragraph: tracked changes, and the marks that tie comments to its text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from lxml import etree

from chinese_nlp_plugin.documents.package import piece_at
from chinese_nlp_plugin.documents.passages import Splice
from chinese_nlp_plugin.documents.word.elements import Annotator, Element, W, element, text_element
from chinese_nlp_plugin.documents.word.paragraphs import Paragraph
from chinese_nlp_plugin.text.reading import Span


def _mark_comment(comment_id: str, first: Element, last: Element) -> None:
    """Tie a comment to all that stands from ``first`` to ``last``."""
    reference = element("r")
    reference.append(element("commentReference", id=comment_id))
    first.addprevious(element("commentRangeStart", id=comment_id))
    last.addnext(reference)
    last.addnext(element("commentRangeEnd", id=comment_id))


def mark_paragraph(paragraph: Element, comment_id: str) -> None:
    """Tie a comment to a whole paragraph."""
    end = element("r")
    paragraph.append(end)
    first = next(child for child in paragraph if child.tag != W + "pPr")
    _mark_comment(comment_id, first, end)
    paragraph.remove(end)


def revise(
    paragraph: Paragraph,
    splices: Sequence[Splice],
    comments: Sequence[tuple[str, Span]],
    annotator: Annotator,
) -> None:
    """Track the changes, which are in order, and tie each comment's id to its span.

    All offsets are in the paragraph's source, and in its literal pieces.
    """
    spans = [(start, end) for start, end, _ in splices] + [span for _, span in comments]
    runs = _CutRuns(paragraph, spans, annotator)
    for comment_id, (start, end) in comments:
        _mark_comment(comment_id, runs.starting_at[start], runs.ending_at[end])
    # From the back: of two insertions at one place, the later one must go in first.
    insertions = [_insert(splice, runs, annotator) for splice in reversed(splices) if splice.text]
    for splice in splices:
        for run in runs.between(splice.start, splice.end):
            _delete(run, annotator)
    for insertion in insertions:
        _lift(insertion, annotator)


class _CutRuns:
    """Cuts a paragraph's runs so that each span starts and ends between two of them."""

    def __init__(self, paragraph: Paragraph, spans: Sequence[Span], annotator: Annotator) -> None:
        self.starting_at: dict[int, Element] = {}
        self.ending_at: dict[int, Element] = {}
        self._next_cut: dict[int, int] = {}
        cuts: defaultdict[int, set[int]] = defaultdict(set)
        for span in spans:
            for offset in span:
                cuts[piece_at(paragraph.passage, offset)].add(offset)
        for index in sorted(cuts, reverse=True):  # From the back, no element is moved twice.
            piece, node = paragraph.passage.pieces[index], paragraph.nodes[index]
            bounds = list(pairwise(sorted({piece.start, *cuts[index], piece.end})))
            whole = node.text
            texts = [whole[start - piece.start : end - piece.start] for start, end in bounds]
            for (start, end), run in zip(bounds, _split(node, texts, annotator), strict=True):
                self.starting_at[start] = self.ending_at[end] = run
                self._next_cut[start] = end

    def between(self, start: int, end: int) -> Iterator[Element]:
        """Yield the runs of a span that lies within one piece."""
        while start < end:
            yield self.starting_at[start]
            start = self._next_cut[start]


def _split(node: Element, texts: Sequence[str], annotator: Annotator) -> list[Element]:
    """Replace a ``w:t`` by one run for each text, and return those runs."""
    run = node.getparent()
    runs = [annotator.run_like(run, text_element(text)) for text in texts]
    if rest := list(node.itersiblings()):
        run.addnext(annotator.run_like(run, *rest))
    for new in reversed(runs):
        run.addnext(new)
    run.remove(node)
    if all(child.tag == W + "rPr" for child in run):
        run.getparent().remove(run)
    return runs


def _insert(splice: Splice, runs: _CutRuns, annotator: Annotator) -> Element:
    """Add the new text after the old, in the formatting of the run beside it."""
    follows = splice.end in runs.ending_at
    neighbour = anchor = runs.ending_at[splice.end] if follows else runs.starting_at[splice.start]
    insertion = annotator.signed("ins")
    insertion.append(annotator.run_like(neighbour, text_element(splice.text)))
    dropped = ["rPrChange"]  # Nobody has changed this run's formatting.
    if splice.start == splice.end and not (follows and splice.end in runs.starting_at):
        # Text that is added beside a superscript or a link does not become part of it.
        anchor = _outside_link(neighbour, follows)
        dropped += ["vertAlign"] if anchor is neighbour else ["vertAlign", "rStyle", "color", "u"]
    etree.strip_elements(insertion, *(W + name for name in dropped))
    (anchor.addnext if follows else anchor.addprevious)(insertion)
    return insertion


def _outside_link(run: Element, is_last: bool) -> Element:
    """Return the outer edge of the link whose last or first run this is, or else the run."""
    runs = (run, *run.itersiblings(W + "r", W + "ins", preceding=not is_last))
    beyond = list(takewhile(lambda each: each.find(f".//{W}t") is None, runs[1:]))
    if run.getparent().tag == W + "hyperlink":
        return run.getparent() if len(beyond) == len(runs) - 1 else run
    edge = f"{W}fldChar[@{W}fldCharType='{'end' if is_last else 'begin'}']"
    instructions = (each.findtext(W + "instrText") for each in run.itersiblings(preceding=True))
    is_link = "HYPERLINK" in next(filter(None, instructions), "")
    return next((each for each in beyond if is_link and each.find(edge) is not None), run)


def _delete(run: Element, annotator: Annotator) -> None:
    deletion = annotator.signed("del")
    run.addprevious(deletion)
    deletion.append(run)
    run.find(W + "t").tag = W + "delText"


def _lift(insertion: Element, annotator: Annotator) -> None:
    """Split another author's insertion around ours, as only a deletion may nest in one."""
    while (theirs := insertion.getparent()).tag in (W + "ins", W + "moveTo"):
        if rest := list(insertion.itersiblings()):
            second_half = annotator.clone(theirs)
            theirs.addnext(second_half)
            second_half.extend(rest)
        theirs.addnext(insertion)
        if next(iter(theirs), None) is None:
            theirs.getparent().remove(theirs)
