"""A check that is only added to the registry appears in every report and every server."""

import asyncio
import io
import json
import re
import zipfile

import docx
import pytest
from lsprotocol import types

from chinese_nlp_plugin.cli.main import build_parser
from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.engine.jobs import CorrectionJob
from chinese_nlp_plugin.engine.scheduler import Scheduler
from chinese_nlp_plugin.engine.underlines import underlines
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Kind, Rule
from chinese_nlp_plugin.servers.lsp import buffers
from chinese_nlp_plugin.servers.lsp.actions import actions
from chinese_nlp_plugin.servers.lsp.buffers import Buffer
from chinese_nlp_plugin.wording import Wording
from tests import toy
from tests.servers import fakes

KIND = Kind("fruit", Wording("水果", "Wrong fruit"))
PEAR = Rule("fruit/pear", KIND, Wording("这里不卖梨。", "We sell no pears."), guards=())
DURIAN = Rule("fruit/durian", KIND, Wording("太臭了。", "It smells."), edits=False, guards=())
TEXT = "我要鸭梨，他要榴莲。"


def survey(passages):
    return lambda index, text: text.count("榴莲") or None


def find(subject):
    text = subject.reading.text
    assert subject.note == (text.count("榴莲") or None)
    yield from (Finding(PEAR, *found.span(), ("苹果",)) for found in re.finditer("鸭梨", text))
    yield from (Finding(DURIAN, *found.span()) for found in re.finditer("榴莲", text))


FRUIT = Check("fruits", Wording("不卖的水果", "unsold fruit"), (PEAR, DURIAN), find, survey=survey)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setattr(registry, "CHECKS", [*registry.CHECKS, FRUIT])


@pytest.fixture
def proofread(cli, wild_corrector, tmp_path):
    options = "--model", wild_corrector, "--no-protect-names", "--no-cache", "--checks=fruits"

    def call(*arguments, text=TEXT, path=None, status=1):
        path = path or toy.write(tmp_path / "a.md", text)
        return cli("proofread", path, *options, *arguments, status=status).out

    return call


def corrections(passages):
    job = CorrectionJob(fakes.pipeline(fakes.TableModel()).with_checks("fruits"))
    return asyncio.run(Scheduler().results(job, [passages]))


@pytest.mark.parametrize("command", ["correct", "proofread"])
def test_help(command, capsys):
    with pytest.raises(SystemExit):
        build_parser().parse_args([command, "--help"])
    assert "fruits (unsold fruit)" in " ".join(capsys.readouterr().out.split())


def test_reports_for_readers(proofread):
    edit, suspect = (line.partition(": ")[2] for line in proofread().splitlines())
    pear, durian = "水果：这里不卖梨。 (fruit/pear)", "水果（存疑）：太臭了。 (fruit/durian)"
    assert edit == f"鸭梨 -> 苹果 (1.00)  我要[-鸭梨-]{{+苹果+}}，他要榴莲。  {pear}  [fruit]"
    assert suspect == f"榴莲 (1.00)  我要鸭梨，他要[?榴莲?]。  {durian}  [fruit, suspect]"
    assert f'<u title="{durian}" data-note="? [2] 100%">榴莲</u>' in proofread("--format=html")
    assert [line.rpartition("::")[2] for line in proofread("--format=github").splitlines()] == [
        f"鸭梨 -> 苹果 (100%25) {pear}",
        f"榴莲 (100%25) {durian}",
    ]


def test_jsonl_proposes_nothing_even_across_markup(proofread):
    (suspect,) = json.loads(proofread("--format=jsonl", text="榴**莲**", status=0))["suspects"]
    assert suspect["original"] == suspect["replacement"] == "榴**莲"
    assert (suspect["rule"], suspect["message"]) == ("fruit/durian", "太臭了。")


def test_sarif(proofread):
    (run,) = json.loads(proofread("--format=sarif"))["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert {rule["id"]: rule["shortDescription"]["text"] for rule in rules}[
        "fruit"
    ] == KIND.label.zh
    assert [(r["ruleId"], r["properties"]["rule"], "fixes" in r) for r in run["results"]] == [
        ("fruit", "fruit/pear", True),
        ("fruit", "fruit/durian", False),
    ]


def test_a_comment_in_word(proofread, tmp_path):
    document, path = docx.Document(), tmp_path / "a.docx"
    document.add_paragraph(TEXT)
    document.save(path)
    proofread("--write", path=path, status=0)
    comments = zipfile.ZipFile(io.BytesIO(path.read_bytes())).read("word/comments.xml").decode()
    assert all(words in comments for words in ("水果：", "“榴莲”", "太臭了。"))


def test_languagetool(server):
    form = {"language": "zh-CN", "text": TEXT, "level": "picky"}
    edit, suspect = server.client.post("/v2/check", data=form).json()["matches"]
    assert [edit["rule"][key] for key in ("id", "subId", "description")] == [
        "ZH_FRUIT",
        "fruit/pear",
        "水果",
    ]
    assert (edit["replacements"], suspect["replacements"]) == ([{"value": "苹果"}], [])
    assert suspect["message"] == "水果（存疑）：请核对“榴莲”。太臭了。 (fruit/durian)"
    switched_off = server.client.post("/v2/check", data=form | {"disabledRules": "ZH_FRUIT"})
    assert switched_off.json()["matches"] == []


def test_the_page(server):
    settings = server.client.get("/page/settings").json()
    assert all("fruits" in settings[key] for key in ("checks", "known_checks", "available_checks"))
    assert settings["labels"]["check_fruits"] == ["不卖的水果", "Unsold fruit"]
    assert settings["labels"]["kind_fruit"] == ["水果", "Wrong fruit"]
    spans = server.client.post("/page/check", json={"text": TEXT}).json()["spans"]
    assert [(s["kind"], s["replacements"]) for s in spans] == [("fruit", ["苹果"]), ("fruit", [])]


def test_the_language_server():
    document = open_text("a.txt", TEXT)
    found = underlines(document, {0: corrections([TEXT])[0]})
    shown = [buffers.shown(each, each.level({}), document, "utf-16", None) for each in found]
    assert [(each.diagnostic.code, each.diagnostic.message) for each in shown] == [
        ("fruit", "水果：建议将“鸭梨”改为“苹果”。这里不卖梨。 (fruit/pear)"),
        ("fruit", "水果（存疑）：请核对“榴莲”。太臭了。 (fruit/durian)"),
    ]
    buffer = Buffer("untitled:1", None, None, 1, TEXT, shown)
    file, context = types.TextDocumentIdentifier(buffer.uri), types.CodeActionContext([])
    offered = actions(
        buffer, types.CodeActionParams(file, shown[1].diagnostic.range, context), False
    )
    assert [action.title for action in offered] == ["Protect 榴莲 everywhere"]


def test_a_long_passage_gets_its_whole_note():
    (correction,) = corrections(["他要榴莲。" + "天气很不错。" * 100 + "我也要榴莲。"])
    assert [suspect.start for suspect in correction.suspects] == [2, 608]
