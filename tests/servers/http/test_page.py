"""The web page, in a real browser."""

import base64
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.servers import fakes
from tests.servers.http.page_steps import (
    BREAK,
    NOTE,
    TAB,
    bound,
    button,
    card,
    comments,
    compose,
    downloaded,
    drafts,
    expect_marks,
    expect_ready,
    expect_text,
    expect_toast,
    open_file,
    select,
    ticked_checks,
    tracked,
    under_pinyin,
    upload,
    visit,
    word_file,
    write,
)

TEXT = "😀这个问提很难。\n\n他以经走了。我有个建意。大家很高心。"
FOUND = "问提", "以经", "建意", "高心"
UNDO, REDO = "ControlOrMeta+z", "ControlOrMeta+Shift+z"


@pytest.fixture
def config(tmp_path):
    """It has no check whose word lists would find the fake model's errors too."""
    path = tmp_path / "config.toml"
    path.write_text('checks = ["spelling", "slips", "punctuation"]')
    return path


@pytest.fixture
def server(serve, config):
    with serve(config=config) as running:
        yield running


@pytest.fixture
def page(server, new_tab):
    return visit(new_tab(), server)


# One store for drafts


def test_two_tabs_lose_neither_a_draft_nor_a_setting_nor_a_file(page, new_tab, server):
    open_file(page, "甲.md", "# 甲的问提\r\n".encode())
    newer = visit(new_tab(), server)
    expect_text(newer, "# 甲的问提\n")
    newer.fill("#text", "乙改写的")
    open_file(newer, "乙.txt", "乙的文件".encode())
    select(newer, "乙的文件")
    newer.keyboard.insert_text("，最新")
    button(newer, "中文").click()
    newer.close()

    page.reload()
    expect_ready(page)
    assert downloaded(page) == ("甲.corrected.md", "# 甲的问题\r\n".encode())
    page.close()
    latest = visit(new_tab(), server)
    expect(latest).to_have_title("中文校对")
    assert drafts(latest) == ["甲.md", "乙.txt", "甲.md"]
    latest.locator("#draft-list .title").nth(2).click()
    expect_text(latest, "乙改写的")
    drafts(latest)
    latest.locator("#draft-list .title").nth(1).click()
    expect_text(latest, "乙的文件，最新")


def test_closing_an_older_tab_leaves_the_newest_draft_in_front(page, new_tab, server):
    page.fill("#text", "旧稿")
    newer = visit(new_tab(), server)
    newer.fill("#text", "新稿")
    newer.close()
    page.close()
    latest = visit(new_tab(), server)
    expect_text(latest, "新稿")
    assert drafts(latest) == ["新稿", "旧稿"]
    button(latest, "Delete “新稿”").click()
    expect_text(latest, "")
    assert "新稿" not in latest.evaluate("JSON.stringify(localStorage)")


def test_clearing_opening_and_replacing_are_undone_after_a_reload(page):
    page.fill("#text", "第一稿")
    for data in b"", b"\xef\xbb\xbf \r\n":
        upload(page, f"{len(data)}.txt", data)
        expect_toast(page, f"“{len(data)}.txt” was not opened: it has no text")
    expect_text(page, "第一稿")
    page.fill("#text", "第二稿")
    open_file(page, "a.txt", "文件".encode())
    button(page, "Clear").click()
    expect_text(page, "")
    page.reload()
    expect_ready(page)
    for step, text in ("clearing", "文件"), ("opening “a.txt”", "第二稿"), ("replacing", "第一稿"):
        page.keyboard.press(UNDO)
        expect_toast(page, f"Undone: {step}")
        expect_text(page, text)
    for text in "第二稿", "文件":
        page.keyboard.press(REDO)
        expect_text(page, text)
    expect(page.locator("#file-name")).to_have_text("a.txt")


def test_a_full_storage_is_told_until_there_is_room(page):
    page.fill("#text", "旧" * 3000)
    button(page, "Clear").click()
    page.evaluate(
        """() => {
            for (let size = 1 << 22; size; size >>= 1) {
                try { localStorage.setItem(`filler ${size}`, "x".repeat(size)) } catch {}
            }
        }"""
    )
    page.fill("#text", "新" * 1000)
    expect(page.locator("#storage-warning")).to_be_visible()
    drafts(page)
    page.get_by_role("button", name="Delete “旧").click()
    expect(page.locator("#storage-warning")).to_be_hidden()
    page.reload()
    expect_text(page, "新" * 1000)


def test_it_works_and_warns_where_storage_is_switched_off(new_tab, server):
    page = new_tab()
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
            Object.defineProperty(window, name, { get() { throw new Error("denied") } });
        }"""
    )
    visit(page, server).fill("#text", "草稿")
    expect(page.locator("#storage-warning")).to_be_visible()
    open_file(page, "a.txt", "有问提".encode())
    assert downloaded(page)[1].decode() == "有问题"
    for _ in range(2):
        button(page, "Undo").click()
    expect_text(page, "草稿")


def test_the_drafts_of_release_2_open_whole(new_tab, server):
    data = word_file(["这个问提很难。", NOTE], ["他以经走了，", BREAK, "很高心。"])
    settings = {"language": "zh", "view": "proofread", "nested": True, "minConfidence": 0.6}
    own = settings | {
        "text": "这个问提真难。\ufffc\n他以经走了，\u21b5\u21b5很高心。",
        "fileId": 1767000000000,
        "ignored": [
            {"before": "提真难。\ufffc\n他"[-8:], "original": "以经", "after": "走了，↵↵很高心"}
        ],
        "checks": ["spelling", "names"],
    }
    latest = own | {"text": "另一页的问提", "fileId": None, "ignored": []}
    file = {"id": own["fileId"], "name": "报告.docx", "data": base64.b64encode(data).decode()}
    page = new_tab()
    page.goto(f"{server.url}/page/settings")
    page.evaluate(
        """([own, latest, file]) => new Promise((resolve) => {
            sessionStorage.setItem("chinese-nlp", JSON.stringify(own));
            localStorage.setItem("chinese-nlp", JSON.stringify(latest));
            const opening = indexedDB.open("chinese-nlp");
            opening.onupgradeneeded = () =>
                opening.result.createObjectStore("files").put(file, "open");
            opening.onsuccess = () => resolve();
        })""",
        [own, latest, file],
    )
    visit(page, server)
    expect(page.locator("#file-note")).to_contain_text("每行是一段")
    page.reload()
    expect_text(page, own["text"].replace("\ufffc", "▣"))
    expect_marks(page, "问提", "高心")
    expect(page.locator("#confidence")).to_have_value("0.6")
    expect(page.locator("#nested")).to_be_checked()
    assert ticked_checks(page) == ["spelling", "names"]
    assert tracked(downloaded(page)[1]) == (["提很", "心"], ["题真", "兴"])
    assert drafts(page) == ["报告.docx", "另一页的问提"]


# One history


def test_findings_are_accepted_ignored_and_protected_with_the_mouse(page, server):
    write(page, TEXT)
    expect_marks(page, *FOUND)
    expect(page.locator("mark.suspect")).to_have_text(["建意"])

    box = page.locator("mark").first.bounding_box()  # The marks lie exactly behind their words.
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert page.evaluate("text.selectionStart") == len("😀这个问".encode("utf-16-le")) // 2
    page.get_by_role("button", name="问号").click()
    button(page, "Ignore").click()
    card(page, "高心").click()
    button(page, "Protect “高心”").click()
    expect_toast(page, "protected from now on")
    assert server.client.get("/v2/words").json() == {"words": ["高心"]}

    page.reload()
    expect_text(page, TEXT.replace("问提", "问号"))
    expect_marks(page, "建意")
    button(page, "Show 1 ignored").click()
    button(page, "Settings").click()
    button(page, "Stop protecting “高心”").click()
    expect_marks(page, "以经", "建意", "高心")


def test_the_keyboard_does_it_all_and_undo_shows_each_step(page, server):
    text = TEXT.replace("\n\n", "\n" * 60)
    write(page, text)
    for key in "F8", "2", "Enter", "i", "p":
        page.keyboard.press(key)
    expect_marks(page)
    expect_text(page, text.replace("问提", "问号").replace("以经", "已经"))
    for step in (
        "protecting “高心”",
        "ignoring “建意”",
        "changing “以经” to “已经”",
        "changing “问提”",
    ):
        page.keyboard.press(UNDO)
        expect_toast(page, f"Undone: {step}")
    expect_text(page, text)
    expect_marks(page, *FOUND)
    expect(page.locator("mark.chosen")).to_have_text("问提")
    expect(page.locator("mark.chosen")).to_be_in_viewport()
    assert server.client.get("/v2/words").json() == {"words": []}
    assert page.evaluate("findings.contains(document.activeElement)")
    assert page.evaluate("text.selectionStart === text.selectionEnd")
    page.keyboard.press(REDO)
    expect_text(page, text.replace("问提", "问号"))
    page.keyboard.press("Escape")
    expect(page.locator("#text")).to_be_focused()


def test_a_finding_of_a_changed_sentence_or_of_a_check_that_is_off_is_not_accepted(page, server):
    write(page, "有问提。他以经走了,我们也走了。")
    select(page, "有")
    page.keyboard.insert_text("慢疑")
    card(page, "问提").click()
    expect(button(page, "Accept")).to_be_disabled()
    expect(button(page, "Accept all")).to_be_disabled()
    for key in "F8", "ArrowUp", "Enter":
        page.keyboard.press(key)
    expect_toast(page, "This sentence has changed")
    button(page, "Settings").click()
    page.locator("#checks [value=punctuation]").uncheck()
    expect_marks(page, "问提", "以经")
    card(page, "以经").click()
    button(page, "Accept").click()
    expect_text(page, "有慢疑问提。他已经走了,我们也走了。")


def test_one_gesture_settles_one_finding_and_typing_after_a_click_is_text(page, server):
    write(page, "有问提。" * 4 + "很高心。他以经走了。")
    card(page, "问提").first.click()
    button(page, "Accept").dblclick()
    button(page, "Ignore").dblclick()
    page.keyboard.type("pingguo 1")
    expect_text(page, "有问题。" + "有问提。" * 3 + "很高心。他以经走了。pingguo 1")
    expect_ready(page)
    page.keyboard.press("F8")
    for _ in range(4):
        page.keyboard.down("Enter")  # All but the first are repeats.
    page.keyboard.up("Enter")
    expect_marks(page, "问提", "高心", "以经")
    button(page, "Protect “高心”").dblclick()
    expect_marks(page, "问提", "以经")
    expect_ready(page)
    assert server.client.get("/v2/words").json() == {"words": ["高心"]}


def test_ignoring_holds_for_one_place_and_for_good(page):
    write(page, "他说有问提")
    card(page, "问提").click()
    button(page, "Ignore").click()
    select(page, "他说有问提")
    page.keyboard.insert_text("。他说有问提")
    select(page, "", "他说")
    page.keyboard.insert_text("后来据称")
    expect_ready(page)
    expect(page.locator(".context")).to_have_text(["称有问提。他说有问提"])
    write(page, "后来据称有问提。另一篇")
    expect_marks(page, "问提")
    page.keyboard.press(UNDO)
    expect(button(page, "Show 1 ignored")).to_be_visible()


def test_accepting_all_spares_suspects_and_is_one_step(page):
    button(page, "Copy").click()
    expect_toast(page, "nothing to copy")
    text = TEXT.replace("\n\n", "  \n\n\t<b> &amp;\u00a0 \u3000\n ")
    page.fill("#text", text)
    button(page, "Accept all").click()
    corrected = text.replace("问提", "问题").replace("以经", "已经").replace("高心", "高兴")
    expect_text(page, corrected)
    button(page, "Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == corrected
    button(page, "Undo").click()
    expect_text(page, text)
    expect(page.locator("#text")).to_be_focused()


def test_checking_disturbs_neither_an_input_method_nor_the_caret(tab_with_clock, server):
    page = visit(tab_with_clock, server)
    with page.expect_request("**/check"):
        page.fill("#text", "很慢，有问提。")
    fakes.wait_until(lambda: server.model.read)
    select(page, "很慢，")
    pick = compose(page, "gao'xin")
    server.model.open_gate()
    page.clock.run_for(5000)
    pick("高心")
    expect_marks(page, "高心", "问提")
    expect_text(page, "很慢，高心有问提。")
    assert page.evaluate("text.selectionStart") == 5
    assert not any("gao" in text for text in server.model.read)
    page.keyboard.press(UNDO)
    expect_text(page, "很慢，有问提。")

    write(page, "有问提。")
    card(page, "问提").click()
    compose(page, "hao")  # A click in the middle of it keeps the letters.
    button(page, "Accept").click()
    expect_text(page, "有问题。hao")


# What the file can take


def test_text_files_come_back_in_their_own_form_or_as_utf8(page):
    source = "# 今天我们讨论的问提\r\n\r\n`问提` 是代码，他**以**经看过这份文件了。\n"
    open_file(page, "说明.md", source.encode("gb18030"))
    expect_marks(page, "问提", "以")
    corrected = source.replace("问提", "问题", 1).replace("以", "已")
    assert downloaded(page) == ("说明.corrected.md", corrected.encode("gb18030"))

    source = "這是一份關於臺灣經濟發展的報告，我們今天要討論其中的內容。"
    open_file(page, "繁.txt", source.encode("big5"))
    select(page, source)
    page.keyboard.insert_text("这样")
    assert downloaded(page)[1] == f"{source}这样".encode("utf-8-sig")
    expect_toast(page, "it is now UTF-8")

    open_file(page, "a.rst", "很高心".encode())
    expect_marks(page, "高心")
    expect(page.locator("#file-note")).to_contain_text("not downloaded")
    expect(page.locator("#download")).to_be_hidden()

    open_file(page, "a.json", '["很高心"]'.encode())
    page.fill("#text", '["很高心"')
    expect(page.locator("#status")).to_contain_text("not valid JSON")
    assert downloaded(page)[1].decode() == '["很高心"'
    expect_toast(page, "The check is not complete")


def test_what_a_word_file_cannot_take_is_refused_at_the_keystroke_or_is_a_suspect(page):
    paragraphs = [
        ["😀这个问", "提很难。", NOTE, "甲", TAB, "乙", BREAK, "丙"],
        [],
        [bound("他以经走了。"), "很", under_pinyin("高心"), "。"],
        ["我有个建意。"],
    ]
    open_file(page, "a.docm", word_file(*paragraphs))
    text = "😀这个问提很难。▣甲\t乙↵↵丙\n\n他以经走了。很高心。\n我有个建意。"
    expect(page.locator("mark.suspect")).to_have_text(["以经", "高心", "建意"])
    card(page, "以经").click()
    expect(button(page, "Accept")).to_be_hidden()
    refused = [
        ("▣", "Backspace"),
        ("甲", "Delete"),
        ("↵↵", "Backspace"),
        ("丙\n", "x"),
        ("他以", "x"),
        ("我有", "Enter"),
        ("丙", "Delete"),
    ]
    for before, key in refused:
        select(page, before)
        page.keyboard.press(key)
        expect_text(page, text)
    select(page, "很高心", "。\n我")
    compose(page, "ni")("你")
    expect_toast(page, "paragraphs cannot be split or joined")
    expect_text(page, text)

    select(page, "\t", "乙")
    page.keyboard.press("Backspace")
    page.reload()
    expect_ready(page)
    select(page, "\t")
    compose(page, "ding")("丁")
    card(page, "建意").click()
    button(page, "Ignore").click()
    name, data = downloaded(page)
    assert (name, tracked(data)) == ("a.corrected.docm", (["提", "乙"], ["题", "丁"]))
    assert [re.findall("“(..)”", each)[:2] for each in comments(data)] == [
        ["以经", "已经"],
        ["高心", "高兴"],
    ]


# It says what is true


def test_a_change_of_strictness_or_of_words_keeps_the_findings_and_runs_no_model(page, server):
    write(page, TEXT + "我们去高心堂。")
    read = list(server.model.read)
    held = []
    page.route("**/check", lambda route: held.append(route))
    card(page, "高心").last.click()
    button(page, "Another word…").click()
    page.keyboard.press("End")
    page.keyboard.insert_text("堂")
    page.keyboard.press("Enter")
    expect_marks(page, *FOUND)
    page.fill("#confidence", "0.92")
    expect_marks(page, *FOUND)
    expect(button(page, "Accept all")).to_be_disabled()
    page.unroute("**/check")
    page.fill("#confidence", "0.93")
    expect(page.locator("mark.edit")).to_have_text(["问提", "高心"])
    expect(card(page, "问提").locator(".reason")).to_have_text(re.compile("^[A-Z].* "))
    button(page, "中文").click()
    expect(card(page, "问提").locator(".reason")).to_have_text(re.compile("^[^ -~]+$"))
    assert server.model.read == read


def test_a_download_waits_for_a_slow_check(page, server):
    upload(page, "a.txt", "有问提。\n\n很慢，很高心。".encode())
    button(page, "Finish, accept and download").click()
    expect_toast(page, "will start when the check is complete")
    with page.expect_download() as download:
        server.model.open_gate()
    assert Path(download.value.path()).read_text("utf-8") == "有问题。\n\n很慢，很高兴。"


def test_a_stopped_server_fails_each_action_and_the_check_resumes(serve, config, tab_with_clock):
    page = tab_with_clock
    with serve(config=config) as server:
        open_file(visit(page, server), "a.txt", "有问提。很高心。".encode())
    card(page, "高心").click()
    button(page, "Protect “高心”").click()
    expect_toast(page, "“高心” was not protected: the server cannot be reached")
    expect_marks(page, "问提", "高心")
    upload(page, "b.txt", b"b")
    expect_toast(page, "“b.txt” was not opened: the server cannot be reached")
    page.click("#download")
    expect_toast(page, "Not downloaded: the server cannot be reached")
    page.fill("#text", "他以经走了")
    expect(page.locator("#status")).to_contain_text("cannot be reached. Trying again")
    with serve(port=server.port, config=config):
        page.clock.fast_forward(2000)
        expect_marks(page, "以经")


def test_a_busy_or_hung_server_is_told(tab_with_clock, server):
    page = visit(tab_with_clock, server)
    page.route("**/check", lambda route: route.fulfill(status=503, body=""))
    page.fill("#text", "很慢，有问提")
    expect(page.locator("#status")).to_contain_text("busy")
    page.unroute("**/check")
    page.clock.fast_forward(2000)
    fakes.wait_until(lambda: server.model.read)

    def gives_up():
        page.clock.fast_forward(61_000)
        return "does not answer. Trying again" in page.inner_text("#status")

    fakes.wait_until(gives_up)
    server.model.open_gate()
    page.clock.fast_forward(2000)
    expect_marks(page, "问提")


def test_settings_show_what_runs_and_go_back_to_the_defaults(page, config, tmp_path):
    button(page, "Settings").click()
    page.locator("#checks [value=spelling]").uncheck()
    config.write_text('checks = ["spelling", "slips"]')
    write(page, "我的的问提")
    assert ticked_checks(page) == ["slips"]
    expect(page.locator("mark")).to_have_count(1)
    button(page, "Back to the defaults").click()
    assert ticked_checks(page) == ["spelling", "slips"]
    expect(page.locator("mark")).to_have_count(2)

    (tmp_path / "words.toml").write_text("protect = [高心]", "utf-8")
    button(page, "中文").click()
    expect(page.locator("#not-running")).to_contain_text("words.toml 第 1 行：TOML 语法有误")
    expect(page.locator("#checks")).to_be_hidden()


def test_errors_about_files_are_in_the_language_of_the_page(page):
    button(page, "中文").click()
    files = {
        "a.docx": (b"not a zip", "文件已损坏"),
        "b.docx": (b"\xd0\xcf\x11\xe0", "文件有密码"),
        "c.pdf": (b"%PDF", "不能读取 .pdf 文件"),
        "d.txt": (bytes(range(256)) * 4, "这不是文本文件"),
        "e.txt": ("你好".encode("gb18030"), "请另存为 UTF-8"),
        "f.json": (b"[\n1,,]", "第 2 行：不是有效的 JSON"),
        "g.tex": (b"{{", "没有配对"),
        "h.txt": (b"a" * 200_001, "最多检查 200,000 字"),
        "i.md": (b"<!-- chinese-nlp: off -->", "后文都没有检查"),
    }
    for name, (data, cause) in files.items():
        upload(page, name, data)
        expect(page.locator("#toast")).to_have_text(re.compile(f"{name}.*{cause}"))
        assert not re.search("[a-z]+ [a-z]+ [a-z]+", page.inner_text("#toast"))


def test_entities_are_coloured_counted_and_saved_as_the_page_shows_them(page):
    text = "<img src=x onerror=alert(1)>李明在浙江大学，=1+1，李明"
    page.fill("#text", text)
    button(page, "Entities").click()
    expect_marks(page, "李明", "浙江大学", "=1+1", "李明")
    expect(page.locator("#backdrop")).to_have_text(text)
    assert page.evaluate("nested.click(), csv.disabled")
    rows = downloaded(page, "#csv")[1].decode().split("\r\n")
    expect(page.locator("mark mark")).to_have_text(["浙江"])
    expect(page.locator("#counts td")).to_contain_text(["李明", "Person", "2"])
    assert rows[:2] == ["\ufefftext,label,count", '"李明","PER",2']
    assert {'"\'=1+1","ORG",1', '"浙江","LOC",1'} < set(rows)


# Its looks and its speed

LEAST_CONTRAST = """() => {
    const pixel = new OffscreenCanvas(1, 1).getContext("2d");
    const luminance = (colours) => {
        for (pixel.fillStyle of colours) pixel.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pixel.getImageData(0, 0, 1, 1).data].map((v) => v / 255)
            .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (node) =>
        node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : [];
    const ratios = [...document.querySelectorAll(".kind, .reason, .wrong, .right, .quiet")].map(
        (node) => luminance([getComputedStyle(node).color]) / luminance(behind(node)));
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


def test_labels_can_be_read_and_no_card_cuts_an_emoji(page):
    write(page, "好")
    expect(page.locator("#length")).to_have_text("1 character")
    write(page, "👨‍👩‍👧一二三四五六七问提李明在上海浙江😀大学。建意。浙江大学")
    expect(page.locator(".context").first).to_have_text("👨‍👩‍👧一二三四五六七问提李明在上海浙江😀")
    card(page, "建意").click()
    button(page, "Entities").click()
    expect(page.locator("#counts .kind")).to_have_count(3)
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(LEAST_CONTRAST) >= 4.5


def test_on_a_phone_in_chinese_it_fits_and_the_marks_keep_to_their_lines(page):
    page.set_viewport_size({"width": 340, "height": 640})
    button(page, "中文").click()
    page.fill("#text", "“引号”，（括号）and a long English phrase，\t制表 符😀。。" * 30 + "问提")
    expect(page.locator("mark").last).to_have_text("问提")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("text.scrollHeight - backdrop.offsetHeight") == 0
    page.locator("#findings li").last.click()
    expect(page.locator("mark.chosen")).to_be_in_viewport()
    expect(button(page, "采纳")).to_be_in_viewport()


def test_a_keystroke_in_a_long_text_redraws_one_line(page):
    lines = [f"甲{n}号。" + "今天天气很不错。" * 3 + "有问提。" for n in range(100)]
    open_file(page, "long.txt", "\n".join(lines).encode())
    expect(page.locator("#finding-count")).to_have_text("100")
    page.evaluate("window.before = new Set(document.querySelectorAll('#backdrop > *, li'))")
    page.focus("#text")
    page.keyboard.insert_text("很高心")
    expect(page.locator("#finding-count")).to_have_text("101")
    kept = page.evaluate("[...before].filter((node) => node.isConnected).length")
    assert kept >= 2 * 100 - 2
