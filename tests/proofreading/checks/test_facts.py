import random

import pytest

from chinese_nlp_plugin.proofreading.checks import facts
from chinese_nlp_plugin.proofreading.checks.facts.check import FACTS
from chinese_nlp_plugin.proofreading.checks.facts.divisions import gazetteer, stem
from chinese_nlp_plugin.proofreading.contract import Subject
from chinese_nlp_plugin.text.citations import law_titles
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.reading import read


def findings(text, *rest_of_document):
    note = FACTS.survey([text, *rest_of_document])(0, text)
    return list(FACTS.find(Subject(read(text), note)))


# The text, the rule, what is marked, and what is offered first.
SUSPECTS = [
    ("他来自湖北省岳阳市。", "wrong-parent", "湖北省", "湖南省"),
    ("厂址在浙江昆山市。", "wrong-parent", "浙江", "江苏"),
    ("我们去了广东省桂林。", "wrong-parent", "广东省", "广西壮族自治区"),
    ("公司在江苏省无锡市昆山市。", "wrong-parent", "无锡市", "苏州市"),
    ("她住在上海市海淀区。", "wrong-parent", "上海市", "北京市"),
    ("洛阳市位于河北省西部。", "wrong-parent", "河北省", "河南省"),
    ("他來自湖北省長沙市。", "wrong-parent", "湖北省", "湖南省"),
    ("货物发往宁夏省。", "wrong-rank", "宁夏省", "宁夏回族自治区"),
    ("重庆省的火锅很辣。", "wrong-rank", "重庆省", "重庆市"),
    ("来自新疆维吾尔族自治区。", "wrong-rank", "新疆维吾尔族自治区", "新疆维吾尔自治区"),
    ("河北省正定市有座古城。", "wrong-rank", "正定市", "正定县"),
    ("我们下周去襄樊市出差。", "former-division", "襄樊市", "襄阳市"),
    ("地址：北京市宣武区南横街。", "former-division", "宣武区", "西城区"),
    ("学校在成都市郫县。", "former-division", "郫县", "郫都区"),
    ("我们下周去四川省重庆市。", "former-division", "四川省", None),
    (
        "依照《中华人民共和国老年人权益保护法》。",
        "law-title",
        "老年人权益保护法",
        "老年人权益保障法",
    ),
    ("依照《中华人民共和国道路安全法》。", "law-title", "道路安全法", "道路交通安全法"),
    ("依照《消费者权利保护法》。", "law-title", "消费者权利保护法", "消费者权益保护法"),
    ("依照中华人民共和国行政诉颂法起诉。", "law-title", "行政诉颂法", "行政诉讼法"),
    ("他是中华人民共和的公民。", "state-body", "中华人民共和", "中华人民共和国"),
    ("最高人民检查院发布了案例。", "state-body", "最高人民检查院", "最高人民检察院"),
    ("国家市场监督管理局发布通告。", "state-body", "国家市场监督管理局", "国家市场监督管理总局"),
    ("住房与城乡建设部发文。", "state-body", "住房与城乡建设部", "住房和城乡建设部"),
    ("中华人民共合国成立了。", "state-body", "中华人民共合国", "中华人民共和国"),
    ("全国人大副委员长出席。", "state-body", "全国人大副委员长", "全国人大常委会副委员长"),
]

RIGHT = [
    "吉林省吉林市、吉林长春市和青海省海南州。",
    "辽宁省朝阳市、长春市朝阳区和江苏省南通市通州区。",
    "湖北省恩施市、湖北省恩施州和湖北省长阳县。",
    "江苏浙江两省，河北省北京市都参加了。",
    "他们开拓了浙江东方市场。",
    "郑州市高新区和洛阳市新城区。",
    "广西省级财政，在北京省钱很难。",
    "1935年，他到了广西省。",
    "襄樊市于2010年更名。",
    "他1985年在北京市宣武区上学。",
    "长乐市的街上很热闹。",
    "他是四川省郫县人，爱吃郫县豆瓣。",
    "烟台地区今天有雨，南沙群岛多云。",
    "他们向山区捐了书，又去了甘肃东乡县。",
    "上海南京西路、浙江省中山医院和内蒙古大兴安岭。",
    "美国食品药品监督管理局已经批准，国家发展改革委会同有关部门研究。",
    "黄山市位于浙江省以西。",
    "臺北市中山區和基隆市中山區。",
    "《中华人民共和国合同法》和《中华人民共和国物权法》已经废止。",
    "《中华人民共和国劳动法》《中华人民共和国劳动合同法》《中华人民共和国药典》。",
    "《中华人民共和国学前教育法（草案）》和《上海市消防条例》。",
    "日本的《个人信息保障法》。",
    "国家发展改革委、人力资源社会保障部和当地文化与旅游部门。",
    "中国人民大学和中国民生银行。",
    "中国的人民解放军。",
]


@pytest.mark.parametrize(("text", "rule", "marked", "offered"), SUSPECTS)
def test_a_wrong_fact_is_found(text, rule, marked, offered):
    (finding,) = findings(text)
    assert (finding.rule.id, text[finding.start : finding.end]) == (f"facts/{rule}", marked)
    assert next(iter(finding.replacements), None) == offered


@pytest.mark.parametrize("text", RIGHT)
def test_right_text_has_no_finding(text):
    assert not findings(text)


def test_no_rule_edits():
    assert not any(rule.edits for rule in FACTS.rules)


def test_the_message_says_where_the_place_is():
    assert "岳阳市属于湖南省" in findings("湖北省岳阳市")[0].message("zh")


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("延边朝鲜族自治州", "延边"),
        ("内蒙古自治区", "内蒙古"),
        ("浦东新区", "浦东"),
        ("沛县", "沛县"),
    ],
)
def test_stem(name, short):
    assert stem(name) == short


def test_every_address_of_today_is_right():
    divisions = {each for named in gazetteer().by_name.values() for each in named}
    parts = [(each.province, each.parent, each.name) for each in divisions if not each.until]
    addresses = ["".join(dict.fromkeys(names)) for names in parts]
    assert len(addresses) > 3000
    assert [address for address in addresses if findings(f"在{address}。")] == []


def test_every_listed_name_is_right():
    def entries(*tables):
        return [name for t in tables for row in read_table(facts.__name__, t) for name in row]

    texts = [f"《中华人民共和国{title}》" for title in law_titles()]
    assert [text for text in (*texts, *entries("bodies.txt")) if findings(text)] == []


def test_scraps_of_the_examples_give_findings_within_the_text():
    rng, texts = random.Random(0), [*RIGHT, *(case[0] for case in SUSPECTS)]
    for _ in range(1000):
        text = "".join(rng.choice(texts)[rng.randrange(8) : rng.randrange(8, 20)] for _ in range(2))
        assert all(0 <= each.start < each.end <= len(text) for each in findings(text))


@pytest.mark.parametrize("text", ["地址：北京市宣武区南横街。", "他去了四川省重庆市。"])
def test_a_document_may_use_the_names_of_the_years_that_it_speaks_of(text):
    assert findings(text, "2021年开庭。")
    assert not findings(text, "1995年立案。", "2021年开庭。")
