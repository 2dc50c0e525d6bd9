"""The zip of a Word or PowerPoint file: its parts, their relationships, and limits on its size."""

from __future__ import annotations

import io
import posixpath
import zipfile
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from chinese_nlp_plugin.documents.passages import Passage, Piece
from chinese_nlp_plugin.errors import InputError

Element: TypeAlias = etree._Element
NodeText = tuple[Element, str, bool]  # A node, the text that it reads as, and if that is literal.

MAX_MEMBERS = 10_000
MAX_UNPACKED_BYTES = 512 << 20
# These three count the parts that are parsed. A tree takes ten times the memory of ordinary XML,
# and far more if its elements are empty.
MAX_XML_BYTES = 64 << 20
MAX_ELEMENTS = 3_000_000
MAX_PARAGRAPHS = 300_000

_CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_MEMBER_HEADER = b"PK\x01\x02"


def passage_of_nodes(found: Sequence[NodeText]) -> tuple[Passage, list[Element]]:
    """Return a paragraph's passage, and the node that each of its pieces was read from.

    The passage's source is imaginary: the texts of the nodes, with one position between each two,
    so that the end of one is not the start of the next.
    """
    pieces, at = [], 0
    for index, (_, text, literal) in enumerate(found):
        pieces.append(Piece(at, at + index, at + index + len(text), literal))
        at += len(text)
    return Passage("".join(text for _, text, _ in found), pieces), [node for node, _, _ in found]


def piece_at(passage: Passage, offset: int) -> int:
    """Return the number of the piece that holds, or ends at, an offset of that source."""
    return bisect_right(passage.pieces, offset, key=lambda piece: piece.start) - 1


def _relationships_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", name + ".rels")


def _add_entry(root: Element, name: str, attributes: dict[str, str]) -> None:
    etree.SubElement(root, etree.QName(etree.QName(root).namespace, name), attributes)


class Package:
    """An open file of the type that ``suffix`` names, such as ``.docx``.

    A part is parsed once. A caller that changes its tree adds the part's name to ``changed``.
    """

    def __init__(self, name: str, data: bytes, suffix: str) -> None:
        self.name = name
        self._suffix = suffix
        self.changed: set[str] = set()
        self._trees: dict[str, Element] = {}
        self._xml_bytes = self._elements = self._paragraphs = 0
        if data.startswith(_COMPOUND_FILE):
            cause = f"it has a password, or is an old {suffix[:-1]}"
            raise InputError(
                f"{cause}; save it as a {suffix} with no password", name, code="locked"
            )
        if data.count(_MEMBER_HEADER) > MAX_MEMBERS:  # Counted before the zip's index is read.
            raise self._too_large(f"it has more parts than the limit of {MAX_MEMBERS:,}")
        with self._unzipping():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        # A part's name is the same in any case, and with or without percent escapes.
        self._members = {unquote(info.filename).lower(): info for info in self._zip.infolist()}
        self._check_members()

    def broken(self, cause: str) -> InputError:
        """Return an error that says how the file is damaged."""
        return InputError(f"not a readable {self._suffix}: {cause}", self.name, code="damaged")

    def _too_large(self, cause: str) -> InputError:
        return InputError(cause, self.name, code="too-large")

    def _check_members(self) -> None:
        members = self._zip.infolist()
        if len(self._members) < len(members):
            raise self.broken("two parts have the same name")
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES >> 20
            raise self._too_large(f"it unpacks to more than the limit of {limit} MiB")
        for member in members:
            if member.flag_bits & 1:
                raise InputError("it has a password; save it with none", self.name, code="locked")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise self.broken("it is compressed in a way that Office does not know")

    @contextmanager
    def _unzipping(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
            raise self.broken("it is not a zip, or is damaged or cut short") from None

    def _read(self, member: zipfile.ZipInfo) -> bytes:
        with self._unzipping(), self._zip.open(member) as stream:
            # The index may understate the size, and a bare read() would unpack it all.
            return stream.read(member.file_size + 1)

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def xml(self, part: str) -> Element:
        """Return the root element of a part."""
        if part not in self._trees:
            self._trees[part] = self._parse(part)
        return self._trees[part]

    def _parse(self, part: str) -> Element:
        if part not in self:
            raise self.broken(f"{part!r} is missing")
        member = self._members[part.lower()]
        self._xml_bytes += member.file_size
        if self._xml_bytes > MAX_XML_BYTES:
            limit = MAX_XML_BYTES >> 20
            raise self._too_large(f"its text unpacks to more than the limit of {limit} MiB")
        data = self._read(member)
        self._elements += data.count(b"<") - data.count(b"</")  # Counted before a tree is built.
        if self._elements > MAX_ELEMENTS:
            raise self._too_large(f"it has more XML elements than the limit of {MAX_ELEMENTS:,}")
        try:
            root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError as error:
            raise self.broken(f"{part!r} is not valid XML, at line {error.lineno}") from None
        if root.getroottree().docinfo.doctype:
            raise self.broken(f"{part!r} has a DTD")
        self._paragraphs += sum(1 for _ in root.iter("{*}p"))
        if self._paragraphs > MAX_PARAGRAPHS:
            raise self._too_large(f"it has more paragraphs than the limit of {MAX_PARAGRAPHS:,}")
        return root

    def relationships(self, part: str, kind: str) -> dict[str, str]:
        """Map the id of each relationship of one kind, such as ``slide``, to its target.

        The package itself is the part with an empty name.
        """
        if _relationships_of(part) not in self:
            return {}
        found = {}
        for relationship in self.xml(_relationships_of(part)).iterchildren("{*}Relationship"):
            is_inside = relationship.get("TargetMode") != "External"
            if is_inside and relationship.get("Type", "").endswith("/" + kind):
                target = unquote(relationship.get("Target", ""))
                path = posixpath.join("/", posixpath.dirname(part), target)
                found[relationship.get("Id", "")] = posixpath.normpath(path).lstrip("/")
        return found

    def related(self, part: str, kind: str) -> list[str]:
        """Return the parts of one kind that ``part`` refers to, in the order of their names.

        A reference to nothing is left out: some programs write the target ``NULL``.
        """
        return sorted(filter(self.__contains__, set(self.relationships(part, kind).values())))

    def main_part(self, tag: str, what: str, save_as: str) -> str:
        """Return the main part, whose root has this tag. The other arguments are for errors."""
        for part in self.related("", "officeDocument"):
            root = self.xml(part).tag
            if root == tag:
                return part
            if root.startswith("{http://purl.oclc.org/ooxml/"):
                raise self.broken(f"it is Strict Open XML; save it as a {save_as}")
        raise self.broken(f"there is no {what} in the zip")

    def add_part(self, owner: str, kind: str, media_type: str, root: Element) -> str:
        """Add a part that ``owner`` refers to, and return its name."""
        folder, name = posixpath.dirname(owner), f"{kind}.xml"
        while posixpath.join(folder, name) in self:
            name = "new-" + name
        part = posixpath.join(folder, name)
        self._trees[part] = root

        index = _relationships_of(owner)
        if index not in self:
            model = self.xml(_relationships_of(""))
            self._trees[index] = etree.Element(model.tag, nsmap=model.nsmap)
        taken = {relationship.get("Id") for relationship in self.xml(index)}
        number = next(n for n in range(1, len(taken) + 2) if f"rId{n}" not in taken)
        entry = {"Id": f"rId{number}", "Type": _RELATIONSHIP + kind, "Target": name}
        _add_entry(self.xml(index), "Relationship", entry)

        types = self.xml(_CONTENT_TYPES)
        if all(entry.get("PartName", "").lower() != f"/{part.lower()}" for entry in types):
            _add_entry(types, "Override", {"PartName": f"/{part}", "ContentType": media_type})
        self.changed |= {part, index, _CONTENT_TYPES}
        return part

    def to_bytes(self) -> bytes:
        """Return the file, with the changed parts written anew and every other as it was."""
        changed = {part.lower(): part for part in sorted(self.changed)}
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as new:
            for key, member in self._members.items():
                data = self._serialised(changed.pop(key)) if key in changed else self._read(member)
                new.writestr(copy(member), data)
            for part in changed.values():
                new.writestr(part, self._serialised(part))
        return output.getvalue()

    def _serialised(self, part: str) -> bytes:
        tree = self._trees[part].getroottree()
        return etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
