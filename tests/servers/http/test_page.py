"""The web page, in a real browser."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.documents.word_files import run
from tests.servers import fakes
from tests.servers.http.page_steps import (
    BREAK,
    NOTE,
    REDO,
    TAB,
    UNDO,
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
    hung,
    open_draft,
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
FIXTURES = Path(__file__).parents[2] / "fixtures"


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


# Drafts. test_page_at_random.py tries the same in any order.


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
    assert drafts(latest) == ["甲.md", "乙.txt", "甲.md", "甲.md"]
    versions = latest.locator("#draft-list small")
    expect(versions.first).to_contain_text("第 3 版：把“乙改写的”换成“# 甲的问题")
    open_draft(latest, 2)
    expect_text(latest, "乙改写的")
    open_draft(latest, 1)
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


def test_undo_stays_within_its_draft_and_redo_outlasts_a_reload(page):
    page.fill("#text", "第一稿")
    for data in b"", b"\xef\xbb\xbf \r\n":
        upload(page, f"{len(data)}.txt", data)
        expect_toast(page, f"“{len(data)}.txt” was not opened: it has no text")
    button(page, "Clear").click()
    button(page, "Reopen").click()
    expect_text(page, "第一稿")
    button(page, "Clear").click()
    page.fill("#text", "第二稿")
    for _ in range(3):
        page.keyboard.press(UNDO)
    expect_toast(page, "Nothing to undo")
    page.reload()
    expect_ready(page)
    assert drafts(page) == ["第二稿 (emptied; Undo or Redo brings it back)", "第一稿"]
    page.keyboard.press(REDO)
    expect_text(page, "第二稿")


def test_a_duplicated_tab_does_not_pass_for_its_original(page):
    page.fill("#text", "原来的稿子")
    with page.expect_popup() as opened:  # It gets a copy of the tab's sessionStorage.
        page.evaluate("void open(location.href)")
    expect_ready(opened.value)
    opened.value.keyboard.insert_text("改过")
    assert drafts(opened.value) == ["改过原来的稿子", "原来的稿子"]
    opened.value.close()


def test_a_deleted_text_is_in_no_copys_history(page, new_tab, server):
    page.fill("#text", "机密")
    other = visit(new_tab(), server)
    other.fill("#text", "公开")
    drafts(other)
    button(other, "Delete “机密”").click()
    expect_text(page, "")
    other.keyboard.press(UNDO)
    expect_toast(other, "Nothing to undo")
    assert "机密" not in other.evaluate("JSON.stringify(localStorage)")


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
    open_draft(page, 1)
    expect_text(page, "草稿")


def restore(page, server, release):
    """Fill the browser's storage with what an earlier release's page left there."""
    stored = json.loads((FIXTURES / release / "browser.json").read_text("utf-8"))
    page.goto(f"{server.url}/page/settings")
    page.evaluate(
        """(stored) => new Promise((resolve) => {
            Object.assign(localStorage, stored.localStorage);
            Object.assign(sessionStorage, stored.sessionStorage);
            const opening = indexedDB.open("chinese-nlp");
            opening.onupgradeneeded = () => {
                const files = opening.result.createObjectStore("files");
                for (const [key, file] of Object.entries(stored.files)) files.put(file, key);
            };
            opening.onsuccess = () => resolve(opening.result.close());
        })""",
        stored,
    )
    visit(page, server)


@pytest.mark.parametrize("release", ["release_2", "release_3"])
def test_the_drafts_of_earlier_releases_open_whole(new_tab, server, release):
    page = new_tab()
    restore(page, server, release)
    expect(page.locator("#file-note")).to_contain_text("每行是一段")
    page.reload()
    expect_text(page, "这个问提真难。▣\n他以经走了，↵↵很高心。\n详见▣。")
    expect_marks(page, "问提", "高心")
    expect(page.locator("#confidence")).to_have_value("0.6")
    assert "punctuation" not in ticked_checks(page)
    # The last ▣ is a link, whose text those releases did not read. It must stay as it is.
    assert tracked(downloaded(page)[1]) == (["提很", "心"], ["题真", "兴"])
    if release == "release_2":
        return
    for step in "采纳 2 处", "忽略“以经”", "把“很”换成“真”", "没有可撤销的操作":
        page.keyboard.press(UNDO)
        expect_toast(page, step)
    titles = ["有问题。很高心。", "说明.md", "删掉的稿子（已删去，可撤销或重做）"]
    assert drafts(page) == ["报告.docx", "报告.docx", *titles]
    for row, text in (2, "有问提。很高心。"), (5, "删掉的稿子"):
        open_draft(page, row)
        page.keyboard.press(UNDO)
        expect_text(page, text)
    open_draft(page, 5)
    assert downloaded(page)[1].startswith("# 今天我们讨论的问题\r\n".encode("gb18030"))


# Findings and their history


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
    page.locator("#toast button").press("Enter")
    expect_toast(page, "“高心” is no longer protected")
    page.focus("#findings")
    expect_text(page, text.replace("问提", "问号").replace("以经", "已经"))
    for step in (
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


def test_no_finding_is_accepted_in_a_text_that_has_changed(page, config):
    config.write_text('checks = ["spelling", "structure"]')
    write(page, "一、目标\n\n二、方法\n\n四、结果\n\n有问提，很高心。他以经走了。")
    with hung(page.context):
        card(page, "问提").click()
        button(page, "Accept").click()
        for wrong, is_stale in ("四", True), ("高心", True), ("以经", False):
            card(page, wrong).click()
            expect(button(page, "Accept")).to_be_enabled(enabled=not is_stale)
        select(page, "方法\n\n")
        page.keyboard.insert_text("三、过程\n\n")
        for key in "F8", "Enter", "ArrowDown", "Enter":
            page.keyboard.press(key)
        expect_toast(page, "must be checked again")
        expect(button(page, "Accept all")).to_be_disabled()
    expect_marks(page, "高心", "以经")
    expect_text(
        page, "一、目标\n\n二、方法\n\n三、过程\n\n四、结果\n\n有问题，很高心。他以经走了。"
    )


def test_the_focus_stays_on_its_button_when_a_check_ends(page):
    write(page, "甲有问提。")
    with hung(page.context):
        select(page, "")
        page.keyboard.insert_text("乙有问提。")
        for key in "F8", "Tab", "Tab", "Tab":
            page.keyboard.press(key)
        expect(button(page, "Ignore")).to_be_focused()
    expect_marks(page, "问提", "问提")
    page.keyboard.press("Enter")
    expect(page.locator(".context")).to_have_text(["乙有问提。甲有问提。"])
    button(page, "Accept all").press("Enter")
    expect_text(page, "乙有问题。甲有问提。")
    expect(button(page, "Accept all")).to_be_focused()


def test_a_card_says_whether_it_is_safe_and_settles_all_like_it(page, config):
    config.write_text('checks = ["spelling"]\nmin-confidence = 0.4\n[rules]\n"帐号" = "账号"')
    write(page, "有问提。有建意。帐号。有问提。有建意。他以经走了。")
    expect(card(page, "帐号").locator(".kind")).to_have_text("Safe")
    expect(card(page, "建意").first.locator(".kind")).to_have_text("Read first")
    card(page, "建意").first.click()
    button(page, "Ignore all 2 like it").click()
    card(page, "问提").first.click()
    button(page, "Accept all 2 like it").click()
    expect_marks(page, "帐号", "以经")
    expect_text(page, "有问题。有建意。帐号。有问题。有建意。他以经走了。")


def test_settings_and_protected_words_are_the_same_in_every_tab(page, new_tab, server):
    write(page, "很高心,有问提。我的的书。")
    other = visit(new_tab(), server)
    card(other, "高心").click()
    button(other, "Protect “高心”").click()
    expect_marks(page, ",", "问提", "的的")
    for tab, check in (page, "slips"), (other, "punctuation"):
        button(tab, "Settings").click()
        tab.locator(f"#checks [value={check}]").uncheck()
    for tab in page, other:
        expect_marks(tab, "问提")
        expect(tab.locator("#words button")).to_have_text(["高心 ×"])
        assert ticked_checks(tab) == ["spelling"]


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
    expect(page.locator(".context")).to_have_text(["…称有问提。他说有问提"])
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
    button(page, "Ignore").click()
    expect(page.locator("#length")).to_have_text("7 characters")
    expect_text(page, "有问提。hao")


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

    open_file(page, "a.adoc", "很高心".encode())
    expect_marks(page, "高心")
    expect(page.locator("#file-note")).to_contain_text("not downloaded")
    expect(page.locator("#download")).to_be_hidden()

    open_file(page, "a.rst", "``问提`` 很高心".encode())
    assert downloaded(page)[1].decode() == "``问提`` 很高兴"

    notebook = {"cells": [{"cell_type": "markdown", "source": ["我很高心"]}], "nbformat": 4}
    open_file(page, "a.ipynb", json.dumps(notebook).encode())
    expect(page.locator(".context")).to_have_text("我很高心")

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


def test_a_triple_clicked_line_of_a_word_file_can_be_retyped(page):
    open_file(page, "a.docx", word_file(["第一段"], ["第二段"], ["第三段"]))
    page.click("#text", position={"x": 50, "y": 40}, click_count=3)
    page.keyboard.insert_text("新的")
    select(page, "\n", "第二段\n")
    compose(page, "xin")("新")
    expect_text(page, "新的\n新\n第三段")


# It says what is true


def test_nothing_found_is_said_only_if_all_was_checked(page, config):
    verdict, gaps = page.locator("#no-findings"), page.locator("#gaps li")
    config.write_text("")
    write(page, "今天天气很好。")
    expect(verdict).to_have_text("Nothing found.")
    button(page, "Settings").click()
    page.locator("#checks [value=facts]").uncheck()
    expect(gaps).to_have_text([re.compile("^Off: ")])
    expect(verdict).to_have_text("No findings, but not all was checked.")
    button(page, "Back to the defaults").click()
    write(page, "很好。これは日本語です。")
    expect(gaps).to_have_text(["Not read: 3 Chinese characters taken for another language"])

    open_file(page, "a.md", "好。\n\n<!-- chinese-nlp: off -->\n\n有问提".encode())
    expect(gaps).to_contain_text(["line 3: 'chinese-nlp: off' has no", "3 Chinese characters"])
    open_file(page, "a.docx", word_file(["好。", run("问提", "<w:noProof/>")]))
    page.reload()
    expect(gaps).to_have_text(["Not read: 2 Chinese characters marked as not to be checked"])
    expect(verdict).to_have_text("No findings, but not all was checked.")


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
    expect(card(page, "问提").locator(".reason")).to_have_text(re.compile("^[^!-~]+$"))
    assert server.model.read == read


def test_a_download_waits_for_a_slow_check(page, server):
    upload(page, "a.txt", "有问提。\n\n很慢，很高心。".encode())
    button(page, "Finish, accept and download").click()
    expect_toast(page, "will start when the check is complete")
    button(page, "Entities").click()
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


def test_a_busy_failing_or_hung_server_is_told_and_asked_again(tab_with_clock, server):
    page = visit(tab_with_clock, server)
    page.route("**/check", lambda route: route.fulfill(status=503, body=""))
    page.fill("#text", "很慢，有问提")
    expect(page.locator("#status")).to_contain_text("busy")
    page.route("**/check", lambda route: route.fulfill(body='{"status": 500}\n'))
    page.clock.fast_forward(2000)
    expect(page.locator("#status")).to_contain_text("the server has failed. Trying again")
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
        "c.pdf": (b"%PDF", "本页不能显示"),
        "c.xlsx": (b"PK", "不能读取这种格式"),
        "d.txt": (bytes(range(256)) * 4, "这不是文本文件"),
        "e.txt": (b"\xef\xbb\xbf\xff", "请另存为 UTF-8"),
        "f.json": (b"[\n1,,]", "第 2 行：不符合"),
        "g.tex": (b"{{", "没有闭合"),
        "h.txt": (b"a" * 200_001, "最多检查 200,000 字"),
    }
    for name, (data, cause) in files.items():
        upload(page, name, data)
        expect(page.locator("#toast")).to_have_text(re.compile(f"{name}.*{cause}"))
        assert not re.search("[a-z]+ [a-z]+ [a-z]+", page.inner_text("#toast"))


def test_entities_are_coloured_counted_and_saved_as_the_page_shows_them(page):
    text = "<img src=x onerror=alert(1)>李明在浙江大学，=1+1，李明，3月5日"
    page.fill("#text", text)
    button(page, "Entities").click()
    expect_marks(page, "李明", "浙江大学", "=1+1", "李明", "3月5日")
    expect(page.locator("#backdrop")).to_have_text(text)
    assert page.evaluate("nested.click(), csv.ariaDisabled") == "true"
    rows = downloaded(page, "#csv")[1].decode().split("\r\n")
    expect(page.locator("mark mark")).to_have_text(["浙江"])
    expect(page.locator("#counts td")).to_contain_text(["李明", "Person", "2", "3月5日", "Date"])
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
    expect(page.locator(".context").first).to_have_text("👨‍👩‍👧一二三四五六七问提李明在上海浙江😀…")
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
    drafts(page)
    assert page.locator("#draft-list b").bounding_box()["width"] > 200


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


def test_typing_in_a_blank_line_at_the_top_of_the_view_does_not_scroll(page):
    write(page, "相同的一行\n\n" * 60)
    place = len("相同的一行\n\n") * 20 - 1
    page.evaluate(f"text.setSelectionRange({place}, {place})")
    top = page.evaluate("scroller.scrollTop = backdrop.children[39].offsetTop")
    for key in "a", "Enter", "Backspace":
        page.keyboard.press(key)
    expect_ready(page)
    assert page.evaluate("scroller.scrollTop") == top
    lines = page.locator("#backdrop > div").all_text_contents()
    assert "\n".join(lines) == page.input_value("#text")
