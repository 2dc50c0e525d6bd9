"""The web page, in a real browser."""

import io
import os
import re
import shutil
import zipfile
from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect, sync_playwright

NAMES = "chromium", "chromium-browser", "google-chrome"
BROWSER = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
TEXT = "😀这个问提很难。\n\n他以经走了，我有个建意。大家很高心。"

pytestmark = pytest.mark.skipif(
    not BROWSER, reason="no browser: install Chromium, or set CHROMIUM to its path"
)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=BROWSER, args=[only_loopback])


@pytest.fixture
def tab(browser):
    """A tab that accepts every question, and whose page must run without an error."""
    with browser.new_context(locale="en-GB", permissions=["clipboard-read"]) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        assert not errors


@pytest.fixture
def page(server, tab):
    requested = []
    tab.on("request", lambda request: requested.append(request.url))
    tab.goto(server.url)
    expect(tab.locator("#status")).to_have_text("Ready")
    yield tab
    assert all(url.removeprefix("blob:").startswith(server.url) for url in requested)


def expect_marks(page, *texts):
    expect(page.locator("#backdrop mark")).to_have_text(list(texts))


def expect_text(page, text):
    expect(page.locator("#text")).to_have_value(text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def upload(page, name, data):
    page.set_input_files("#picker", {"name": name, "mimeType": "", "buffer": data})


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def test_findings_are_accepted_ignored_and_protected_with_the_mouse(page, server):
    page.fill("#text", TEXT)
    expect_marks(page, "问提", "以经", "建意", "高心")
    expect(page.locator("mark.suspect")).to_have_text(["建意"])

    box = page.locator("mark").first.bounding_box()  # The marks lie exactly behind their words.
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert page.evaluate("text.selectionStart") == len("😀这个问".encode("utf-16-le")) // 2
    page.get_by_role("button", name="问号").click()
    button(page, "Ignore").click()
    page.locator("#findings li", has_text="高兴").click()
    button(page, "Protect “高心”").click()
    expect(page.locator("#toast")).to_contain_text("protected")
    assert server.client.get("/v2/words").json() == {"words": ["高心"]}

    page.reload()
    expect_text(page, TEXT.replace("问提", "问号"))
    expect_marks(page, "建意")
    button(page, "Show 1 ignored").click()
    button(page, "Settings").click()
    button(page, "Stop protecting “高心”").click()
    expect_marks(page, "以经", "建意", "高心")


def test_the_keyboard_does_it_all(page):
    page.fill("#text", TEXT)
    expect_marks(page, "问提", "以经", "建意", "高心")
    for key in "F8", "2", "Enter", "i":
        page.keyboard.press(key)
    expect_text(page, TEXT.replace("问提", "问号").replace("以经", "已经"))
    page.keyboard.press("ControlOrMeta+z")
    expect_marks(page, "以经", "高心")
    for key in "p", "Escape":
        page.keyboard.press(key)
    expect(page.locator("#text")).to_be_focused()
    expect_marks(page, "以经")
    page.keyboard.press("ControlOrMeta+z")
    expect_text(page, TEXT)


def test_accepting_all_spares_suspects_and_is_one_step_of_undo(page):
    text = TEXT.replace("\n\n", "  \n\n\t<b> &amp;\u00a0 \u3000\n ")
    page.fill("#text", text)
    button(page, "Accept all").click()
    corrected = text.replace("问提", "问题").replace("以经", "已经").replace("高心", "高兴")
    expect_text(page, corrected)
    button(page, "Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == corrected
    button(page, "Undo").click()
    expect_text(page, text)

    button(page, "Settings").click()
    page.fill("#confidence", "0.92")
    expect(page.locator("mark.edit")).to_have_text(["问提", "高心"])
    page.get_by_label("Wrong characters").uncheck()
    expect(page.locator("#no-findings")).to_have_text("Nothing found.")


def test_checking_disturbs_neither_an_input_method_nor_the_caret(page, server):
    page.fill("#text", "很慢，有问提。")
    with page.expect_request("**/check"):
        page.evaluate("text.setSelectionRange(3, 3)")
    keyboard = page.context.new_cdp_session(page)
    composing = {"text": "gao'xin", "selectionStart": 7, "selectionEnd": 7}
    keyboard.send("Input.imeSetComposition", composing)
    server.model.open_gate()
    page.wait_for_timeout(600)
    keyboard.send("Input.insertText", {"text": "高心"})
    expect_marks(page, "高心", "问提")
    expect_text(page, "很慢，高心有问提。")
    assert page.evaluate("text.selectionStart") == 5
    assert not any("gao" in text for text in server.model.read)
    page.keyboard.press("ControlOrMeta+z")
    expect_text(page, "很慢，有问提。")


def test_files_come_back_corrected_in_their_own_form(page):
    source = "# 今天我们讨论的问提\r\n\r\n`问提` 是代码，他**以**经看过这份文件了。\n"
    upload(page, "说明.md", source.encode("gb18030"))
    expect_marks(page, "问提", "以")
    corrected = source.replace("问提", "问题", 1).replace("以", "已")
    assert downloaded(page, "#download") == ("说明.corrected.md", corrected.encode("gb18030"))

    upload(page, "a.rst", "很高心".encode())
    expect_marks(page, "高心")
    expect(page.locator("#toast")).to_contain_text("not downloaded")
    page.click("#download")
    expect(page.locator("#toast")).to_contain_text(re.compile("not changed.*--input-format"))

    upload(page, "broken.docx", b"not a zip")
    expect(page.locator("#toast")).to_contain_text("broken.docx")

    document, data = docx.Document(), io.BytesIO()
    document.add_paragraph("这个问").add_run("提很难。\n换行").bold = True
    document.add_table(1, 1).cell(0, 0).text = "很高心"
    document.save(data)
    upload(page, "report.docx", data.getvalue())
    expect_marks(page, "问提", "高心")
    page.locator("#findings li").last.click()
    button(page, "Ignore").click()
    page.press("#text", "Enter")
    expect(page.locator("#toast")).to_contain_text("paragraphs cannot be split")
    page.reload()
    expect_marks(page, "问提")
    _, saved = downloaded(page, "#download")
    body = zipfile.ZipFile(io.BytesIO(saved)).read("word/document.xml").decode()
    assert re.findall(r"<w:delText[^>]*>([^<]*)", body) == ["提"]
    assert re.findall(r"<w:ins .*?<w:t[^>]*>([^<]*)", body) == ["题"]


def test_entities_are_coloured_counted_and_saved_as_text(page):
    text = "<img src=x onerror=alert(1)>李明在浙江大学，=1+1，李明"
    page.fill("#text", text)
    button(page, "Entities").click()
    expect_marks(page, "李明", "浙江大学", "=1+1", "李明")
    expect(page.locator("#backdrop")).to_have_text(text)
    page.get_by_label("Nested").check()
    expect(page.locator("mark mark")).to_have_text(["浙江"])
    expect(page.locator("#counts td")).to_contain_text(["李明", "Person", "2"])
    rows = downloaded(page, "#csv")[1].decode().split("\r\n")
    assert rows[:2] == ["\ufefftext,label,count", '"李明","PER",2']
    assert '"\'=1+1","ORG",1' in rows


def test_it_says_when_it_is_cut_off_or_busy_and_recovers(serve, tab):
    tab.clock.install()
    with serve() as server:
        tab.goto(server.url)
        expect(tab.locator("#status")).to_have_text("Ready")
    tab.fill("#text", "有问提")
    expect(tab.locator("#status")).to_contain_text("Cut off")
    with serve(port=server.port):
        tab.route("**/check", lambda route: route.fulfill(status=503, body=""), times=1)
        tab.clock.fast_forward(2000)
        expect(tab.locator("#status")).to_contain_text("busy")
        tab.clock.fast_forward(2000)
        expect_marks(tab, "问提")


def test_on_a_phone_in_chinese_it_fits_and_the_marks_keep_to_their_lines(page):
    page.set_viewport_size({"width": 340, "height": 640})
    button(page, "中文").click()
    page.fill("#text", "“引号”，（括号）and a long English phrase，\t制表 符😀。。" * 30 + "问提")
    expect(page.locator("mark").last).to_have_text("问提")
    expect(page).to_have_title("中文校对")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("text.scrollHeight - backdrop.offsetHeight") == 0
    page.locator("#findings li").last.click()
    expect(page.locator("mark.chosen")).to_be_in_viewport()
    expect(button(page, "采纳")).to_be_in_viewport()


def test_a_keystroke_in_a_long_text_redraws_one_line(page):
    lines = [f"第{n}段。" + "今天天气很不错。" * 24 + "有问提。" for n in range(250)]
    upload(page, "long.txt", "\n".join(lines).encode())
    expect(page.locator("#finding-count")).to_have_text("250")
    page.evaluate("window.before = new Set(document.querySelectorAll('#backdrop > *, li'))")
    page.focus("#text")
    page.keyboard.insert_text("很高心")
    expect(page.locator("#finding-count")).to_have_text("251")
    kept = page.evaluate("[...before].filter((node) => node.isConnected).length")
    assert kept >= 2 * 250 - 2
