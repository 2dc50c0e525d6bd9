"""Highlights with notes, as any PDF viewer shows them."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from typing import NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfPage

from chinese_nlp_plugin.documents.remarks import AUTHOR

_PINK, _YELLOW = (255, 150, 150, 255), (255, 230, 80, 255)

Box = tuple[float, float, float, float]  # Left, bottom, right and top.


class Highlight(NamedTuple):
    """``rows`` has, for each line that is marked, the numbers of its characters on the page."""

    rows: Sequence[Sequence[int]]
    note: str
    is_suspect: bool


def add_highlights(page: PdfPage, highlights: Sequence[Highlight]) -> None:
    """Mark edits in pink and suspects in yellow. A note that the page has already is left out."""
    text_page = page.get_textpage()
    existing = {_name_of(page, index) for index in range(pdfium.FPDFPage_GetAnnotCount(page))}
    for rows, note, is_suspect in highlights:
        name = f"{AUTHOR}:{rows[0][0]}:{rows[-1][-1]}"
        if name in existing:
            continue
        boxes = [_around([text_page.get_charbox(at, loose=True) for at in row]) for row in rows]
        annotation = pdfium.FPDFPage_CreateAnnot(page, pdfium.FPDF_ANNOT_HIGHLIGHT)
        for left, bottom, right, top in boxes:
            corners = pdfium.FS_QUADPOINTSF(left, top, right, top, left, bottom, right, bottom)
            pdfium.FPDFAnnot_AppendAttachmentPoints(annotation, corners)
        left, bottom, right, top = _around(boxes)
        pdfium.FPDFAnnot_SetRect(annotation, pdfium.FS_RECTF(left, top, right, bottom))
        colour = _YELLOW if is_suspect else _PINK
        pdfium.FPDFAnnot_SetColor(annotation, pdfium.FPDFANNOT_COLORTYPE_Color, *colour)
        pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_PRINT)
        for key, value in (b"Contents", note), (b"T", AUTHOR), (b"NM", name):
            buffer = ctypes.create_string_buffer(f"{value}\0".encode("utf-16-le"))
            wide = ctypes.cast(buffer, pdfium.FPDF_WIDESTRING)
            pdfium.FPDFAnnot_SetStringValue(annotation, key, wide)
        pdfium.FPDFPage_CloseAnnot(annotation)


def _name_of(page: PdfPage, index: int) -> str:
    """Return the name of one of a page's annotations."""
    annotation = pdfium.FPDFPage_GetAnnot(page, index)
    buffer = (pdfium.FPDF_WCHAR * 64)()
    pdfium.FPDFAnnot_GetStringValue(annotation, b"NM", buffer, ctypes.sizeof(buffer))
    pdfium.FPDFPage_CloseAnnot(annotation)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def _around(boxes: Sequence[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)
