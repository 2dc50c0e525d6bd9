"""Small PDFs, written with pypdf. Their type is 10 points high, and they embed no font."""

import io

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

FONTS = b"""<< /Font <<
/Song << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UTF16-H
  /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
    /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >>
    /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 /Ascent 880
      /Descent -120 /FontBBox [0 -120 1000 880] /ItalicAngle 0 /CapHeight 880 /StemV 90 >> >>] >>
/Unmapped << /Type /Font /Subtype /Type0 /BaseFont /Unmapped /Encoding /Identity-H
  /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Unmapped
    /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>] >> >> >>"""
PICTURE = "q 400 0 0 600 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q "


def line(text, row, left=50, size=10, font="Song"):
    """The commands that draw a line of text, in a row that is counted from the top."""
    shown = text.encode("utf-16-be").hex()
    return f"BT /{font} {size} Tf {left} {550 - 15 * row} Td <{shown}> Tj ET "


def pdf(*pages, **encryption):
    """A file with a page for each string of commands."""
    writer = PdfWriter()
    for commands in pages:
        page = writer.add_blank_page(400, 600)
        page[NameObject("/Resources")] = DictionaryObject.read_from_stream(io.BytesIO(FONTS), None)
        content = DecodedStreamObject()
        content.set_data(commands.encode())
        page.replace_contents(content.flate_encode())
    if encryption:
        writer.encrypt(**encryption)
    writer.write(output := io.BytesIO())
    return output.getvalue()
