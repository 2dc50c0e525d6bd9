"""LanguageTool's API. Both real clients are always given the address of the test's own server."""

import json
import random
from unittest import mock

import pytest
from language_tool_python import LanguageTool

from chinese_nlp_plugin.proofreading.checks.spelling.check import WRONG_CHARACTER

# Its command line, which is not used here, imports a module that setuptools no longer has.
with mock.patch.dict("sys.modules", pkg_resources=mock.Mock()):
    from pylanguagetool import api as pylanguagetool


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def check(server, **fields):
    answer = server.client.post("/v2/check", data={"language": "zh-CN"} | fields)
    assert answer.status_code == 200, answer.text
    return answer.json()["matches"]


def in_units(text, offset, length):
    return text.encode("utf-16-le")[2 * offset : 2 * (offset + length)].decode("utf-16-le")


def shown(text, matches):
    return [
        (in_units(text, m["offset"], m["length"]), [each["value"] for each in m["replacements"]])
        for m in matches
    ]


def test_language_tool_python_corrects_a_text(server):
    with LanguageTool("zh-CN", remote_server=server.url) as tool:
        text = "😀𠮷他以经去图馆了,我有个建意。"
        assert tool.correct(text) == "😀𠮷他已经去图书馆了，我有个建意。"
        tool.disabled_categories = {"PUNCTUATION"}
        assert [match.rule_id for match in tool.check(text)] == ["ZH_USAGE", "ZH_MISSING"]


def test_pylanguagetool_gets_matches_languages_and_errors(server):
    url, text = f"{server.url}/v2/", "你好😀。\r\n𠮷的问提很难。"
    assert "zh-CN" in [language["longCode"] for language in pylanguagetool.get_languages(url)]
    answer = pylanguagetool.check(text, api_url=url, lang="auto")
    assert answer["language"]["detectedLanguage"]["code"] == "zh-CN"
    (match,) = answer["matches"]
    assert shown(text, [match]) == [("问提", ["问题", "问号"])]
    assert in_units(**match["context"]) == "问提"
    assert match["sentence"] == "𠮷的问提很难。"
    with pytest.raises(ValueError, match="Error: 'de-de' is not a language"):
        pylanguagetool.check(text, api_url=url, lang="de-DE")


def test_offsets_count_markup_and_no_match_covers_any(server):
    annotation = [
        {"markup": '<p title="😀问提">'},
        {"text": "这个问"},
        {"markup": "<b>"},
        {"text": "提很难，他很高"},
        {"markup": "</p><p>", "interpretAs": "\n\n"},
        {"text": "心里以经明白。问"},
        {"markup": "&#25552;", "interpretAs": "提"},
    ]
    source = "".join(each.get("text") or each["markup"] for each in annotation)
    matches = check(server, data=json.dumps({"annotation": annotation}))
    assert shown(source, matches) == [("提", ["题", "号"]), ("以经", ["已经"])]


def test_markup_anywhere_changes_no_correction(server):
    rng = random.Random(0)
    text, corrected = (
        "😀问提很多,他以经去图馆了。\r\n我的的书",
        "😀问题很多，他已经去图书馆了。\r\n我的书",
    )
    for _ in range(30):
        annotation = []
        for character in text:
            annotation += [{"text": character}, *[{"markup": "<𠮷>"}] * (rng.random() < 0.4)]
        source = "".join(each.get("text") or each["markup"] for each in annotation)
        units = bytearray(source.encode("utf-16-le"))
        for match in reversed(check(server, data=json.dumps({"annotation": annotation}))):
            start, end = 2 * match["offset"], 2 * (match["offset"] + match["length"])
            assert start < end
            assert "<" not in units[start:end].decode("utf-16-le")
            units[start:end] = match["replacements"][0]["value"].encode("utf-16-le")
        assert units.decode("utf-16-le").replace("<𠮷>", "") == corrected


def test_a_request_chooses_its_matches(server):
    cases = [
        ({}, ["问提", ","]),
        ({"level": "picky"}, ["问提", ",", "建意"]),
        ({"mode": "textLevelOnly"}, []),
        ({"disabledRules": "spelling/character", "enabledRules": "ZH_SPELLING_RULE"}, [","]),
        ({"enabledRules": "spelling/character", "enabledOnly": "true"}, ["问提"]),
        ({"disabledRules": "OTHER, ZH_SPELLING_RULE"}, [","]),
        ({"enabledRules": "ZH_SPELLING_RULE", "enabledOnly": "true"}, ["问提"]),
        ({"enabledCategories": "PUNCTUATION", "enabledOnly": "yes"}, [","]),
    ]
    text = "这个问提,我有建意。"
    for fields, expected in cases:
        assert [old for old, _ in shown(text, check(server, text=text, **fields))] == expected


def test_obsidian_may_read_its_answers_and_a_web_page_may_not(server):
    annotation = [
        {"markup": "# ", "interpretAs": "", "offset": {"start": 0, "end": 2}},
        {"text": "这个问提", "offset": {"start": 2, "end": 6}},
        {"markup": "`高心`", "interpretAs": "`高心`", "offset": {"start": 6, "end": 10}},
    ]
    form = {"language": "auto", "enabledOnly": "false", "level": "default"}
    form["data"] = json.dumps({"annotation": annotation})
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "accept"}

    def requests(origin, **fields):
        headers = {"Origin": origin, "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "cors"}
        return (
            server.client.options("/v2/check", headers=headers | asking),
            server.client.post("/v2/check", data=form | fields, headers=headers),
        )

    origin = "app://obsidian.md"
    answers = *requests(origin), requests(origin, language="de")[1]
    assert [answer.status_code for answer in answers] == [200, 200, 400]
    assert {answer.headers["Access-Control-Allow-Origin"] for answer in answers} == {origin}
    assert shown("# 这个问提`高心`", answers[1].json()["matches"]) == [("问提", ["问题", "问号"])]
    for other in "https://obsidian.md", "app://obsidian.md.test", "app://obsidian-md", "null":
        for answer in requests(other):
            assert answer.status_code == 403
            assert "Access-Control-Allow-Origin" not in answer.headers


def as_the_add_on(server, text, mode="allButTextLevelOnly", language="auto"):
    form = {"data": json.dumps({"text": text}), "language": language, "mode": mode}
    form |= {"level": "picky", "enableHiddenRules": "true", "textSessionId": "1:2"}
    form |= {"noopLanguages": "en,zh", "preferredLanguages": "en,zh", "useragent": "webextension"}
    form |= {"disabledRules": "WHITESPACE_RULE,CONSECUTIVE_SPACES"}
    headers = {"Origin": "chrome-extension://abc"}
    return server.client.post("/v2/check?c=1&instanceId=1%3A2", data=form, headers=headers).json()


def test_the_add_on_can_hide_suspects_by_their_tag(server):
    matches = as_the_add_on(server, "这个问提，我有建意。")["matches"]
    assert [match["rule"]["tags"] for match in matches] == [[], ["picky"]]


def test_the_add_on_hears_of_each_finding_once_and_of_numbering_only_in_the_whole(serve, tmp_path):
    config = tmp_path / "config.toml"
    config.write_text('[rules]\n"咱们" = "我们"\n', encoding="utf-8")
    text = "一、咱们的问提\n\n二、经过\n\n四、结果\n\n五、打算"
    with serve(config=config) as server:
        whole, changed = as_the_add_on(server, text, "textLevelOnly"), as_the_add_on(server, text)
    assert [match["rule"]["id"] for match in whole["matches"]] == ["ZH_STRUCTURE"]
    assert [old for old, _ in shown(text, changed["matches"])] == ["咱们", "问提"]


def test_confidence_is_the_share_of_chinese_and_other_languages_get_no_matches(server):
    cases = [
        ("这个问提很难。", 1.0, ["问提"]),
        ("", 0.0, []),
        ("It weighs 5KG, or so (see below)...\n\n1. One\n2. Two\n4. Four\n5. Five", 0.0, []),
        ("高心会社\n\nこれは私たちの高心です,ありがとうございます。以上,高心。", 0.0, []),
        ("우리는 모두 함께 高心 이라고 말합니다.", 0.0, []),
        ("Here is what he wrote to me.\n\n有问提", 0.3, ["问提"]),
        ("ありがとうございます。\n\n这个问提", 0.29, ["问提"]),
        ("他说「ありがとう」，很高心。", 0.5, ["高心"]),
    ]
    for text, confidence, expected in cases:
        whole = as_the_add_on(server, text, "textLevelOnly")
        assert whole["language"]["detectedLanguage"]["confidence"] == confidence, text
        # It goes on with the language that it was told.
        for language in "auto", whole["language"]["code"]:
            matches = whole["matches"] + as_the_add_on(server, text, language=language)["matches"]
            assert [old for old, _ in shown(text, matches)] == expected, text


def test_a_match_explains_itself_in_the_language_of_the_config(serve, tmp_path):
    config, reason = tmp_path / "config.toml", WRONG_CHARACTER.message
    cases = [
        ("", "错别字", f"错别字：建议将“问提”改为“问题”。{reason.zh}"),
        (
            'language = "en"',
            "Wrong character",
            f"Wrong character: Change “问提” to “问题”. {reason.en}",
        ),
    ]
    config.touch()
    with serve(config=config) as server:
        for settings, label, message in cases:
            config.write_text(settings)
            (match,) = check(server, text="有问提")
            assert match["message"] == f"{message} (spelling/character)"
            assert (match["shortMessage"], match["rule"]["id"]) == (label, "ZH_SPELLING_RULE")


def test_a_form_may_be_a_query_or_hold_bare_utf8(server):
    form = "language=zh-CN&text=有问提"
    answers = server.client.get(f"/v2/check?{form}"), server.client.post("/v2/check", content=form)
    assert [answer.json()["matches"][0]["offset"] for answer in answers] == [1, 1]
    assert check(server, data='{"text": "\\ud800问提"}')[0]["offset"] == 1
    assert check(server, text="") == []


def test_errors_are_plain_text(server):
    limit = int(server.client.post("/v2/maxtextlength").text)
    cases = [
        ("text=a", 400, "language is missing"),
        ("language=auto", 400, "either text or data"),
        ("language=auto&text=a&data={}", 400, "either text or data"),
        ("language=auto&text=%FF", 400, "not UTF-8"),
        ("language=auto&text=a&enabledOnly=true", 400, "enabledRules"),
        ("language=auto&data=a", 400, "data is not JSON"),
        ('language=auto&data={"annotation":1}', 400, "must be a list"),
        ('language=auto&data={"annotation":[{"text":"a","markup":"b"}]}', 400, "annotation[0]"),
        ('language=auto&data={"annotation":[{"markup":"b","interpretAs":1}]}', 400, "interpretAs"),
        ("language=auto&text=" + "a" * (limit + 1), 413, "limit"),
    ]
    for form, status, cause in cases:
        answer = server.client.post("/v2/check", content=form)
        assert (answer.status_code, answer.text[:7]) == (status, "Error: "), cause
        assert cause in answer.text
    assert server.client.get("/v2/none").text.startswith("Error: Not Found")


def test_the_word_list_protects_words_and_lasts_across_restarts(serve):
    def change(server, action, word):
        return server.client.post(f"/v2/words/{action}", data={"word": word})

    with serve() as server:
        assert len(check(server, text="有问提")) == 1
        assert change(server, "add", "问提").json() == {"added": True}
        assert change(server, "add", "问提").json() == {"added": False}
        assert change(server, "add", 'a"\\b').json() == {"added": True}
        for word in " ", "两\n行", "长" * 101:
            assert change(server, "add", word).status_code == 400
        assert check(server, text="有问提") == []
    with serve() as server:
        assert server.client.get("/v2/words").json() == {"words": ["问提", 'a"\\b']}
        assert check(server, text="有问提") == []
        assert change(server, "delete", "问提").json() == {"deleted": True}
        assert len(check(server, text="有问提")) == 1
