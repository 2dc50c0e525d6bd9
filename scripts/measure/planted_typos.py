"""Measure how many typos that are found in plain text are also found through a format's reader.

Typos are planted in the .rst, .ipynb and .pptx files of a folder, and a second parser gives each
file's plain text. For PDF, LibreOffice sets the .rst files' plain text in two columns, on small
pages with a running head. Only the paragraphs that hold a typo are checked.
"""

from __future__ import annotations

import argparse
import io
import random
import re
import subprocess
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import docutils.core
import docx
import lxml.html
import nbformat
import pptx
from docx.oxml.ns import qn
from docx.shared import Cm
from markdown_it import MarkdownIt

from chinese_nlp_plugin import Corrector
from chinese_nlp_plugin.documents.opening import open_document

# A word, and its misspelling.
TYPOS = re.findall(
    r"(\w+)/(\w+)",
    "问题/问提 应该/因该 已经/以经 可以/可已 需要/需药 使用/使佣 如果/如过 我们/我门 文件/文见 "
    "数据/数剧 方法/方发 进行/进形 结果/结过 时间/时见 表示/表是 通过/通国 计算/计蒜 因为/应为 "
    "状态/状太 搜索/搜锁 经济/经记 影响/影想 分析/分西 规定/归定 能够/能购 选择/选则 比较/比叫 "
    "情况/情框 然后/然候 所有/锁有 增加/曾加 根据/跟据 相同/想同 简单/减单 条件/条见 优化/忧化",
)


def plant(text: str, typos: Iterable[tuple[str, str]], rng: random.Random) -> str:
    """Misspell one occurrence of each word, which may be split by a wrap or by tags."""
    for right, wrong in typos:
        between = r"(\\?\r?\n *|</a:t></a:r><a:r>(?:(?!<a:t>).)*<a:t>|)"
        if places := list(re.finditer(right[0] + between + right[1], text)):
            place = rng.choice(places)
            text = text[: place.start()] + wrong[0] + place[1] + wrong[1] + text[place.end() :]
    return text


def paragraphs_of_html(html: str) -> list[str]:
    root = lxml.html.fromstring(f"<div>{html}</div>")
    for element in root.xpath("//pre | //math | //script | //*[@class='system-message']"):
        element.drop_tree()
    blocks = root.xpath("//p | //h1 | //h2 | //h3 | //h4 | //dt | (//li | //dd | //td)[not(.//p)]")
    return [re.sub(r" *\n *", "", block.text_content()) for block in blocks]


def plain_rst(data: bytes) -> list[str]:
    settings = {"report_level": 5, "halt_level": 5, "file_insertion_enabled": False}
    parts = docutils.core.publish_parts(data.decode(), writer="html5", settings_overrides=settings)
    return paragraphs_of_html(parts["html_body"])


def plain_notebook(data: bytes) -> list[str]:
    cells = nbformat.reads(data.decode(), as_version=4).cells
    markdown = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    comments = re.findall(r"# (.*)", code)
    return paragraphs_of_html(MarkdownIt().enable("table").render(markdown)) + comments


def plain_deck(data: bytes) -> list[str]:
    slides = list(pptx.Presentation(io.BytesIO(data)).slides)
    slides += [slide.notes_slide for slide in slides if slide.has_notes_slide]
    paragraphs = (each for slide in slides for each in slide.element.xpath("//a:p"))
    return [paragraph.text for paragraph in paragraphs]


PLAIN: dict[str, Callable[[bytes], list[str]]] = {
    ".rst": plain_rst,
    ".ipynb": plain_notebook,
    ".pptx": plain_deck,
}


def planted_file(path: Path, typos: list[tuple[str, str]], rng: random.Random) -> bytes:
    if path.suffix != ".pptx":
        return plant(path.read_bytes().decode(), typos, rng).encode()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(output := io.BytesIO(), "w") as new:
        slides = [name for name in old.namelist() if re.fullmatch(r"ppt/\w*lides/\w+.xml", name)]
        joined = "\0".join(old.read(name).decode() for name in slides)
        changed = dict(zip(slides, plant(joined, typos, rng).split("\0"), strict=True))
        for name in old.namelist():
            new.writestr(name, changed.get(name) or old.read(name))
    return output.getvalue()


def typeset(paragraphs: Iterable[str]) -> bytes:
    document = docx.Document()
    section = document.sections[0]
    section.page_height = Cm(10)
    section.header.paragraphs[0].text = "第一章　书眉"
    section._sectPr.find(qn("w:cols")).set(qn("w:num"), "2")
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    with tempfile.TemporaryDirectory() as folder:
        document.save(f"{folder}/a.docx")
        profile = f"-env:UserInstallation={Path(folder).as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "pdf", "a.docx"]
        subprocess.run(command, cwd=folder, capture_output=True, check=True)
        return Path(folder, "a.pdf").read_bytes()


def is_found(corrector: Corrector, text: str, typo: str) -> bool:
    if not (place := re.search("\n?".join(typo), text)):
        return False
    result = corrector.correct(text)
    findings = *result.edits, *result.suspects
    return any(each.start < place.end() and each.end > place.start() for each in findings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--typos", type=int, default=100, help="about so many in each format")
    args = parser.parse_args()
    corrector, rng = Corrector.load(), random.Random(0)

    def compare(name: str, data: bytes, planted: list[tuple[str, str]]) -> Counter[str]:
        """Count the typos, each given with its plain paragraph, that are found both ways."""
        passages = [passage.text for passage in open_document(name, data).passages]
        counts = Counter(planted=len(planted))
        for typo, paragraph in planted:
            if is_found(corrector, paragraph, typo):
                at = paragraph.index(typo)
                nearby = re.findall(r"\w", paragraph[max(0, at - 3) : at + 5])
                closest = max(passages, key=lambda text: _likeness(text, typo, nearby), default="")
                counts.update(
                    in_plain_text=1, through_the_reader=is_found(corrector, closest, typo)
                )
        return counts

    for suffix, plain in PLAIN.items():
        paths = sorted(args.folder.rglob(f"*{suffix}"))
        counts: Counter[str] = Counter()
        all_planted: list[tuple[str, str]] = []
        for path in rng.sample(paths, len(paths)):
            if counts["planted"] >= args.typos:
                break
            clean = "".join(plain(path.read_bytes()))
            typos = [
                (right, wrong) for right, wrong in TYPOS if right in clean and wrong not in clean
            ]
            typos = rng.sample(typos, min(len(typos), max(3, args.typos // len(paths))))
            data = planted_file(path, typos, rng)
            planted = [(wrong, text) for text in plain(data) for _, wrong in typos if wrong in text]
            counts += compare(path.name, data, planted)
            all_planted += planted
        print(suffix, dict(counts), flush=True)
        if suffix == ".rst":
            data = typeset(dict.fromkeys(text for _, text in all_planted))
            print(".pdf", dict(compare("a.pdf", data, all_planted)), flush=True)


def _likeness(text: str, typo: str, nearby: list[str]) -> tuple[bool, bool]:
    """Rank a passage as the place of a typo: it holds the typo, and the letters around it."""
    letters = re.sub(r"\W", "", text)
    return typo in letters, "".join(nearby) in letters


if __name__ == "__main__":
    main()
