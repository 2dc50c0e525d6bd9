"""What a user does on the page, and sees there."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.documents import word_files
from tests.documents.word_files import paragraph, run

expect.set_options(timeout=60_000)

UNDO, REDO = "ControlOrMeta+z", "ControlOrMeta+Shift+z"
NOTE = '<w:r><w:footnoteReference w:id="1"/></w:r>'
TAB, BREAK = "<w:r><w:tab/></w:r>", "<w:r><w:br/></w:r>"


def bound(text):
    """A content control whose text Word supplies."""
    properties = '<w:sdtPr><w:dataBinding w:xpath="/a" w:storeItemID="{1}"/></w:sdtPr>'
    return f"<w:sdt>{properties}<w:sdtContent>{run(text)}</w:sdtContent></w:sdt>"


def under_pinyin(text):
    guide = f"<w:rt>{run('pīn')}</w:rt><w:rubyBase>{run(text)}</w:rubyBase>"
    return f"<w:r><w:ruby>{guide}</w:ruby></w:r>"


def word_file(*paragraphs):
    return word_files.docx("".join(paragraph(*each) for each in paragraphs))


def tracked(data):
    """The deleted texts and the inserted ones."""
    word_files.assert_valid(data)
    paths = "//w:delText/text()", "//w:ins//w:t/text()"
    return tuple(word_files.select(data, path) for path in paths)


def comments(data):
    if "word/comments.xml" not in word_files.unzipped(data):
        return []
    return ["".join(each.itertext()) for each in word_files.select(data, "//w:comment", "comments")]


def visit(page, server):
    page.goto(server.url)
    expect_ready(page)
    return page


def expect_ready(page):
    expect(page.locator("#status")).to_have_attribute("data-state", "ready")


def expect_marks(page, *texts):
    expect(page.locator("#backdrop mark")).to_have_text(list(texts))


def expect_text(page, text):
    expect(page.locator("#text")).to_have_value(text)


def expect_toast(page, text):
    expect(page.locator("#toast")).to_contain_text(text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, text):
    return page.locator("#findings li", has=page.locator(".wrong", has_text=text))


def write(page, text):
    """Replace the whole text, as a paste does, and wait for its check."""
    page.fill("#text", text)
    expect_ready(page)


def select(page, before, selected=""):
    """Select the text that follows ``before``, or put the caret there."""
    page.evaluate(
        """([before, selected]) => {
            const start = text.value.indexOf(before + selected) + before.length;
            text.focus();
            text.setSelectionRange(start, start + selected.length);
        }""",
        [before, selected],
    )


def compose(page, letters):
    """Type letters into an input method. Returns the function that picks their characters."""
    session = page.context.new_cdp_session(page)
    caret = {"selectionStart": len(letters), "selectionEnd": len(letters)}
    session.send("Input.imeSetComposition", {"text": letters, **caret})
    return lambda characters: session.send("Input.insertText", {"text": characters})


def upload(page, name, data):
    page.set_input_files("#picker", {"name": name, "mimeType": "", "buffer": data})


def open_file(page, name, data):
    upload(page, name, data)
    expect(page.locator("#file-name")).to_have_text(name)
    expect_ready(page)


def downloaded(page, selector="#download"):
    with page.expect_download() as download:
        page.click(selector)
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def drafts(page):
    """The titles in the list of drafts, which is left open."""
    page.evaluate("drafts.hidden && document.getElementById('show-drafts').click()")
    return page.locator("#draft-list b").all_inner_texts()


def open_draft(page, row):
    drafts(page)
    page.locator("#draft-list .title").nth(row).click()


@contextmanager
def hung(profile):
    """The server answers no tab's check, and no change of its words, until the block ends."""
    held = []
    profile.route("**/page/{check,protect}", lambda route: held.append(route))
    try:
        yield
    finally:
        profile.unroute_all(behavior="ignoreErrors")  # This lets the held requests go on.


def ticked_checks(page):
    return page.locator("#checks input:checked").evaluate_all("all => all.map(box => box.value)")
