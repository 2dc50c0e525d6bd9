import pytest

from chinese_nlp_plugin.proofreading.checks.names import check
from chinese_nlp_plugin.proofreading.contract import Subject
from chinese_nlp_plugin.text.reading import read


def suspects(text, document=(), listed=()):
    note = check.NAMES.survey([*document, text])(len(document), text)
    reading = read(text)
    found = list(check.find(Subject(reading, note, protected=frozenset(listed))))
    assert all(not each.rule.edits and each.confidence >= 0.3 for each in found)
    return [(reading.written[each.start : each.end], each.replacements[0]) for each in found]


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("这首诗是白居义写的。", "白居义", "白居易"),
        ("這首詩是陶淵名寫的。", "陶淵名", "陶淵明"),
        ("端午节纪念屈源。", "屈源", "屈原"),
        ("文天详宁死不降。", "文天详", "文天祥"),
        ("她在弹贝多分的曲子。", "贝多分", "贝多芬"),
        ("她在彈貝多分的曲子。", "貝多分", "貝多芬"),
        ("火车开往呼和浩持。", "呼和浩持", "呼和浩特"),
        ("这是诸葛\n量的计策。", "诸葛量", "诸葛亮"),
    ],
)
def test_a_near_miss_of_a_well_known_name(text, wrong, right):
    assert suspects(text) == [(wrong, right)]


@pytest.mark.parametrize(
    "text",
    [
        "白居易、屈原和贝多芬都很有名。",
        "行李百分之百安全，这钱学生不用交。",
        "王蕾和李炜是新来的同事。",
        "马克斯·韦伯读过马克思的书。",
        "汉文帝和汉武帝，张学良和张学友。",
        "柯林頓去過義大利，也聽莫札特。",
        "錢鍾書寫了這本書。",
        "他们之间有矛盾。",
        "木卫三绕着木星转。",
        "",
    ],
)
def test_other_people_and_ordinary_words_are_left_alone(text):
    assert suspects(text) == []


def test_a_near_miss_of_a_listed_word():
    listed = ["云杉智联", "沐辰", "权利", "Kubernetes", "青禾2号"]
    assert suspects("云衫智联聘请了沐晨。", listed=listed) == [
        ("云衫智联", "云杉智联"),
        ("沐晨", "沐辰"),
    ]
    assert suspects("他們種了清禾2號。", listed=listed) == [("清禾2號", "青禾2號")]
    assert suspects("云杉智联有权力这样做，云海智联没有。", listed=listed) == []


def test_a_list_in_either_script_serves_both():
    assert suspects("云衫智联成立了。", listed=["雲杉智聯"]) == [("云衫智联", "云杉智联")]
    assert suspects("雲杉智聯成立了。", listed=["云杉智联"]) == []


def test_one_listed_word_is_no_near_miss_of_another():
    assert suspects("沐晨来了。", listed=["沐辰", "沐晨"]) == []


@pytest.mark.parametrize(
    ("usual", "rare"),
    [
        ("王建国", "王健国"),
        ("张晓明", "张小明"),
        ("陳雅婷", "陳亞婷"),
        ("欧阳静怡", "欧阳静宜"),
        ("卡洛维奇", "卡罗维奇"),
        ("鑫瑞公司", "欣瑞公司"),
    ],
)
def test_a_name_that_the_document_spells_otherwise(usual, rare):
    document = [
        f"{usual}昨天到了。",
        f"我們問過{usual}。" if "陳" in usual else f"我们问过{usual}。",
    ]
    assert suspects(f"{rare}表示同意。", document) == [(rare, usual)]
    assert suspects(f"{usual}表示同意。", [*document, f"{rare}走了。"]) == []
    assert suspects(f"{rare}表示同意。", document[:1]) == []


@pytest.mark.parametrize(
    ("document", "text"),
    [
        (["王建国到了。"] * 4 + ["王建国和王健国是同乡。"], "王健国走了。"),
        (["王建国到了。"] * 9 + ["王健国到了。"], "王健国走了。"),
        (["白居义是我的邻居。"], "白居义来了。"),
        (["林河向前走。", "林河向后看。", *["林河笑了。", "林河哭了。"] * 2], "林河想回家。"),
        (["王建国到了。"] * 2, "王建军走了。"),
        (["张某于去年离职。", "张某于今年回国。"], "张某与同事见面。"),
        (["他高兴地走了。"] * 2, "他高兴得跳起来。"),
        (["白居义写过诗。"] * 2, "白居易写过诗。"),
    ],
)
def test_two_people_or_two_phrases_are_not_two_spellings(document, text):
    assert suspects(text, document) == []


def test_a_passage_depends_only_on_the_names_in_it():
    document = ["王建国到了。", "王建国笑了。", "王健国走了。", "天黑了。"]
    longer = ["陈雅婷来了。", "陈雅婷坐下。", "陈亚婷说话。", "王建国点头。", *document]
    before, after = map(check.NAMES.survey, (document, longer))
    assert [before(0, text) for text in document] == [after(0, text) for text in document]
    assert before(2, "王健\n国走了。") == before(2, "王健国走了。") is not None
    assert before(3, "天黑了。") is None
