"""Findings say why, in the project's language, and a project can tune its rules."""

import json
import time
from datetime import datetime, timedelta, timezone
from pathlib import Path

import docx
import pytest

from chinese_nlp_plugin.proofreading import registry
from tests.cli.projects import write, write_word
from tests.documents.word_files import select

RULE = registry.rules()["numbers/impossible-date"]


def configure(text=""):
    write(".chinese-nlp.toml", f'checks = "punctuation,numbers"\n{text}')


def findings(proofread, text, status):
    line = json.loads(proofread("--text", text, "--format=jsonl", status=status).out)
    suspects = [(each["original"], each["replacement"]) for each in line["suspects"]]
    return line["corrected"], suspects


@pytest.mark.parametrize("format", ["diff", "html", "csv", "sarif", "github"])
def test_a_report_gives_the_label_the_reason_and_the_id(proofread, format):
    write("a.md", "会议定于2月30日举行。")
    for setting, flags, language in [
        ("", [], "zh"),
        ('language = "en"', [], "en"),
        ('language = "en"', ["--language=zh"], "zh"),
    ]:
        configure(setting)
        out = proofread("a.md", "--format", format, *flags, status=0).out
        assert RULE.id in out
        assert RULE.kind.label.in_language(language) in out
        assert [each in out for each in RULE.message] == [language == "zh", language == "en"]


def test_ask_gives_the_reason(proofread):
    asked = proofread(write("a.md", "问提"), "--write", "--ask", "--language=en", status=1).err
    assert "Replacement rule: One of your own rules asks for this. (rule)" in asked


def test_the_errata_of_a_table_are_not_a_copy_of_it(proofread):
    proofread(write("a.csv", "名称\n有问提\n"), "--format=csv", "--out=b.csv", status=1)
    assert Path("b.csv").read_text("utf-8-sig").startswith('"位置"')
    sheet = proofread(write("a.md", "问提"), "--format=csv", "--out=b.md", status=0).out
    assert (Path("b.md").read_text(), sheet.count("\n")) == ("问题", 2)


def test_word_explains_suspects_and_the_changes_that_are_not_obvious_once(proofread):
    configure('[rules]\n"帐号" = {to = "账号", message = "本刊用“账”。"}')
    write_word("a.docx", "请在这里开帐号,定于2月30日完成。")
    proofread("a.docx", "--write", status=0)
    written = Path("a.docx").read_bytes()
    change, query = (comment.text.split("\n") for comment in docx.Document("a.docx").comments)
    assert change == ["自定规则：已将“帐号”改为“账号”。", "本刊用“账”。"]
    assert query[0] == "数字：“2月30日”是否有误？"
    assert query[1].startswith(RULE.message.zh)
    first = "(//w:commentRangeStart)[1]/following-sibling::*"
    assert select(written, f"{first}[position() < 4][self::w:ins]//w:t/text()")[0] == "账"
    for language in "zh", "en":
        proofread("a.docx", "--write", "--language", language, status=0)
        assert Path("a.docx").read_bytes() == written


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed")
def test_a_tracked_change_bears_the_local_time(proofread):
    write_word("a.docx", "问提")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CST-8")
        time.tzset()
        proofread("a.docx", "--write", status=0)
    time.tzset()
    (date,) = select(Path("a.docx").read_bytes(), "//w:ins/@w:date")
    ahead = datetime.strptime(date, "%Y-%m-%dT%H:%M:%S%z") - datetime.now(timezone.utc)
    assert round(ahead / timedelta(hours=1)) == 8


def test_ignore_switches_off_one_rule(proofread):
    text = "我们明天(星期三)出发,大家不要迟到。"
    configure()
    assert findings(proofread, text, 1)[0] == "我们明天（星期三）出发，大家不要迟到。"
    configure('ignore = ["punctuation/half-width-brackets"]')
    assert findings(proofread, text, 1) == ("我们明天(星期三)出发，大家不要迟到。", [])


@pytest.mark.parametrize("text", ["请点击按钮。", "请点\n击按钮。"])
def test_a_rule_may_have_a_message_or_only_suspect(proofread, text):
    for rule, status, expected in [
        ('{to = "单击", message = "甲"}', 1, "甲"),
        ('{to = "单击", message = "乙"}', 1, "乙"),  # The cache does not give the old message.
        ('{to = "单击", message = "乙", suspect = true}', 0, "乙"),
        ('{message = "丙"}', 0, "丙"),
        ("{suspect = true}", 0, "需要核实"),
    ]:
        configure(f'[rules]\n"点击" = {rule}')
        (line,) = proofread(write("a.md", text), status=status).out.splitlines()
        assert expected in line
        assert ("->" in line, "suspect]" in line) == ("to =" in rule, not status)


def test_a_longer_rule_that_suspects_holds_back_a_shorter_one(proofread):
    configure('[rules]\n"登陆" = "登录"\n"登陆地点" = {message = "军事用语？"}')
    corrected, suspects = findings(proofread, "请登陆，查看登陆地点。", 1)
    assert (corrected, suspects) == ("请登录，查看登陆地点。", [("登陆地点", "登陆地点")])
