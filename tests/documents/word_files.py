"""Small .docx files written from XML, and what a reader that rejects or accepts changes sees."""

import io
import zipfile

from lxml import etree

NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
}
W = "{" + NAMESPACES["w"] + "}"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
MEDIA = "application/vnd.openxmlformats-officedocument.wordprocessingml"
ROOTS = {"header": "hdr", "footer": "ftr"}


def run(text, formatting=""):
    return f'<w:r><w:rPr>{formatting}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    runs = "".join(part if part.startswith("<") else run(part) for part in content)
    return f'<w:p><w:pPr><w:jc w:val="left"/></w:pPr>{runs}</w:p>'


def theirs(kind, number, content=""):
    return f'<w:{kind} w:id="{number}" w:author="editor">{content}</w:{kind}>'


def field(result, instruction="REF 码"):
    marks = [f'<w:r><w:fldChar w:fldCharType="{t}"/></w:r>' for t in ("begin", "separate", "end")]
    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return f"{marks[0]}{code}{marks[1]}{result}{marks[2]}"


def text_box(content, copy):
    box = "<w:pict><v:shape><v:textbox><w:txbxContent>{}"
    box += "</w:txbxContent></v:textbox></v:shape></w:pict>"
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wps">{box.format(content)}</mc:Choice>'
        f"<mc:Fallback>{box.format(copy)}</mc:Fallback></mc:AlternateContent></w:r>"
    )


def zipped(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _part(root, content):
    declarations = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    return f'<w:{root} {declarations} mc:Ignorable="wps">{content}</w:{root}>'


def _relationships(targets):
    entries = "".join(
        f'<Relationship Id="{kind}" Type="{NAMESPACES["r"]}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{entries}</Relationships>'


def docx(body, **parts):
    """A file with this body. Each keyword is a kind of part, such as header, with its content."""
    overrides = f'<Override PartName="/word/document.xml" ContentType="{MEDIA}.document.main+xml"/>'
    members = {
        "_rels/.rels": _relationships({"officeDocument": "word/document.xml"}),
        "word/document.xml": _part("document", f"<w:body>{body}</w:body>"),
        "word/_rels/document.xml.rels": _relationships({kind: f"{kind}.xml" for kind in parts}),
    }
    for kind, content in parts.items():
        members[f"word/{kind}.xml"] = _part(ROOTS.get(kind, kind), content)
        overrides += f'<Override PartName="/word/{kind}.xml" ContentType="{MEDIA}.{kind}+xml"/>'
    members["[Content_Types].xml"] = (
        f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType='
        f'"application/vnd.openxmlformats-package.relationships+xml"/>{overrides}</Types>'
    )
    return zipped(members)


def select(data, path, part="document"):
    return etree.fromstring(unzipped(data)[f"word/{part}.xml"]).xpath(path, namespaces=NAMESPACES)


def with_ours_rejected(data, part="document"):
    """Each character and object in a run, with its formatting and all that encloses it."""

    def described(element):
        return element.tag, [item for item in element.items() if item[0] != W + "id"]

    found = []
    ours = "ancestor::w:ins[@w:author='chinese-nlp']"
    for node in select(data, f"//w:r/*[not(self::w:rPr|self::w:commentReference|{ours})]", part):
        formatting = [described(one) for one in node.getparent().iterfind(f"{W}rPr//*")]
        around = [
            described(a) for a in node.iterancestors() if a.get(W + "author") != "chinese-nlp"
        ]
        found += [(item, formatting, around) for item in node.text or [node.tag]]
    return found


def assert_valid(data):
    """The rules that Word holds to, and other readers let pass."""
    members = unzipped(data)
    ids = []
    for part in [
        name[5:-4] for name in members if name.startswith("word/") and name[-4:] == ".xml"
    ]:
        changes = "//w:ins | //w:del | //w:moveTo | //w:rPrChange | //w:comment | //w:bookmarkStart"
        ids += [change.get(W + "id") for change in select(data, changes, part)]
        for forbidden in [
            "//w:del/w:r/w:t",
            "//w:delText[not(ancestor::w:del)]",
            "//w:ins/w:ins | //w:moveTo/w:ins | //w:del/w:ins | //w:del/w:del",
            "(//w:ins | //w:del)[not(@w:author and @w:id and *)]",
            "(//w:t | //w:delText)[not(@xml:space = 'preserve') and . != normalize-space()]",
            "//w:rPr[preceding-sibling::*] | //w:pPr[preceding-sibling::*]",
            "//w:txbxContent//w:commentReference" if part == "document" else "//w:commentReference",
        ]:
            assert not select(data, forbidden, part), (part, forbidden)
        assert select(data, "/*", part)[0].nsmap["w"]
    assert len(ids) == len(set(ids))
    assert select(data, "/*")[0].nsmap == NAMESPACES  # mc:Ignorable names one that nothing uses.

    comments = []
    if "word/comments.xml" in members:
        comments = sorted(select(data, "//w:comment/@w:id", "comments"))
        assert members["[Content_Types].xml"].count(b".comments+xml") == 1
        assert members["word/_rels/document.xml.rels"].count(b'/comments"') == 1
    for comment in comments:
        marks = [mark.tag[len(W) :] for mark in select(data, f"//*[@w:id='{comment}']")]
        assert [mark for mark in marks if mark.startswith("comment")] == [
            "commentRangeStart",
            "commentRangeEnd",
            "commentReference",
        ]
    assert sorted(select(data, "//w:commentReference/@w:id")) == comments
