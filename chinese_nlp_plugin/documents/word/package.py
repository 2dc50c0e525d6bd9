"""The zip of a .docx: its parts, the relationships between them, and the limits on its size."""

from __future__ import annotations

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from urllib.parse import unquote

from lxml import etree

from chinese_nlp_plugin.documents.word.elements import Element
from chinese_nlp_plugin.errors import InputError

MAX_MEMBERS = 10_000
MAX_UNPACKED_BYTES = 512 << 20
MAX_XML_BYTES = 64 << 20  # Of the parts that are parsed. A tree takes ten times its text.

_CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_MEMBER_HEADER = b"PK\x01\x02"


def _relationships_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", name + ".rels")


def _add_entry(root: Element, name: str, attributes: dict[str, str]) -> None:
    etree.SubElement(root, etree.QName(etree.QName(root).namespace, name), attributes)


class Package:
    """An open .docx. A part is parsed once, and may then be changed and marked as ``changed``."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.changed: set[str] = set()
        self._trees: dict[str, Element] = {}
        self._xml_bytes = 0
        if data.startswith(_COMPOUND_FILE):
            cause = "it has a password, or is an old .doc; save it as a .docx with no password"
            raise InputError(f"{name}: {cause}")
        if data.count(_MEMBER_HEADER) > MAX_MEMBERS:  # Counted before the zip's index is read.
            raise InputError(f"{name}: it has more parts than the limit of {MAX_MEMBERS:,}")
        with self._unzipping():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        # A part's name is the same in any case, and with or without percent escapes.
        self._members = {unquote(info.filename).lower(): info for info in self._zip.infolist()}
        self._check_members()

    def broken(self, cause: str) -> InputError:
        """An error that says what is wrong with the file."""
        return InputError(f"{self.name}: not a readable .docx: {cause}")

    def _check_members(self) -> None:
        members = self._zip.infolist()
        if len(self._members) < len(members):
            raise self.broken("two parts have the same name")
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES >> 20
            raise InputError(f"{self.name}: it unpacks to more than the limit of {limit} MiB")
        for member in members:
            if member.flag_bits & 1:
                raise InputError(f"{self.name}: it has a password; save it with none")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise self.broken("it is compressed in a way that Word does not know")

    @contextmanager
    def _unzipping(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
            raise self.broken("it is not a zip, or is damaged or cut short") from None

    def _read(self, member: zipfile.ZipInfo) -> bytes:
        with self._unzipping(), self._zip.open(member) as stream:
            return stream.read(member.file_size + 1)  # With no size, a false one is unpacked whole.

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def xml(self, part: str) -> Element:
        """The root of a part."""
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
            raise InputError(f"{self.name}: its text unpacks to more than the limit of {limit} MiB")
        try:
            root = etree.fromstring(self._read(member), etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError as error:
            raise self.broken(f"{part!r} is not valid XML, at line {error.lineno}") from None
        if root.getroottree().docinfo.doctype:
            raise self.broken(f"{part!r} has a DTD")
        return root

    def related(self, part: str, kind: str) -> list[str]:
        """The parts of one kind, such as ``header``, that ``part`` refers to.

        The package itself is the part with an empty name.
        """
        if _relationships_of(part) not in self:
            return []
        found = set()
        for relationship in self.xml(_relationships_of(part)).iterchildren("{*}Relationship"):
            is_inside = relationship.get("TargetMode") != "External"
            if is_inside and relationship.get("Type", "").endswith("/" + kind):
                target = unquote(relationship.get("Target", ""))
                path = posixpath.join("/", posixpath.dirname(part), target)
                found.add(posixpath.normpath(path).lstrip("/"))
        return sorted(found)

    def add_part(self, owner: str, kind: str, root: Element) -> str:
        """Add a part of Word's that ``owner`` refers to, and return its name."""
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
            media = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
            _add_entry(types, "Override", {"PartName": f"/{part}", "ContentType": media})
        self.changed |= {part, index, _CONTENT_TYPES}
        return part

    def to_bytes(self) -> bytes:
        """The .docx with the changed parts written anew, and every other as it was."""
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
