import io
import random
import re

import docx
import pytest

from chinese_nlp_plugin.documents.opening import open_document
from chinese_nlp_plugin.proofreading.checks.structure.check import STRUCTURE
from chinese_nlp_plugin.proofreading.contract import Subject
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.numerals import written_like
from chinese_nlp_plugin.text.reading import read


def suspects(text, note):
    reading = read(text)
    (correction,) = Selector(0.8).select([reading], [STRUCTURE.find(Subject(reading, note))])
    assert correction.corrected == text
    return correction.suspects


def checked(passages):
    notes = STRUCTURE.survey(passages)
    return [each for at, text in enumerate(passages) for each in suspects(text, notes(at, text))]


def found(document):
    """What is found in lines parted by ``|``: the same as one text, and as a passage each."""
    lines = document.split("|")
    whole, apart = (
        [(each.original, each.replacement) for each in checked(passages)]
        for passages in (["\n".join(lines)], lines)
    )
    assert whole == apart
    return whole


@pytest.mark.parametrize(
    ("document", "wrong", "expected"),
    [
        ("一、缘起|正文。|二、经过|四、结果|五、附记", "四、", "三、"),
        ("一、缘起|三、结果", "三、", "二、"),
        ("一、缘起|二、经过|二、结果|四、附记", "二、", "三、"),
        ("一、缘起|二、经过|二、结果|三、附记", "二、", "三、"),
        ("一、缘起|一、经过|三、结果", "一、", "二、"),
        ("一、缘起|一、经过|二、结果", "一、", "二、"),
        ("一、缘起|三、结果|二、经过|四、附记", "三、", "二、"),
        ("一、缘起|二、经过|八、结果|四、附记", "八、", "三、"),
        (
            "一、水路|（一）客运|（二）货运|（三）渡口|二、陆路|（一）客运|(二)货运|（四）桥梁",
            "（四）",
            "（三）",
        ),
        (
            "一、水路|（一）客运|（二）货运|（三）渡口|二、陆路|（二）公路|（三）铁路",
            "（二）",
            "（一）",
        ),
        ("一、水路|（一）客运|（二）货运|二、陆路|（二）公路|（三）铁路", "（二）", "（一）"),
        ("1. 开门|（1）插钥匙|（2）转动|2、开灯|4. 开窗", "4.", "3."),
        (
            "第一章 总则|第一条 甲。|第二条 乙。|第二章 分则|第四条 丙。|第五条 丁。",
            "第四条",
            "第三条",
        ),
        (
            "第一条为了安全，制定本办法。|第二条船员应当持证。|第二条船长负总责。",
            "第二条",
            "第三条",
        ),
        ("第一条 甲。|第二条 依照第三条办理。|第四条 丙。", "第四条", "第三条"),
        ("第一百零八条 甲。|第一百零九条 乙。|第一百零九条 丙。", "第一百零九条", "第一百一十条"),
        (
            "第 1 條|船員應當持證。|第 2 條|船長負責。|第 4 條|本法自公布日施行。",
            "第 4 條",
            "第 3 條",
        ),
        ("第一章 渡口|第一节 来历|第二章 码头|第一节 选址|第四章 航线", "第四章", "第三章"),
        (
            "第一章 渡口 1|第二章 码头 9|第三章 航线 20|第一章 渡口|第二章 码头|第四章 航线",
            "第四章",
            "第三章",
        ),
        ("1 范围|1.1 水路|1.2 陆路|2 术语|2.1 渡口|2.3 码头", "2.3", "2.2"),
        ("1 范围|1.1 水路|1.2 陆路|2 术语|2.2 渡口|2.3 码头", "2.2", "2.1"),
        ("1 范围|1.1 水路|1.2 陆路|3 术语|3.1 渡口", "3", "2"),
        ("2.1 渡口|2.1.1 来历|2.1.2 现状|2.2 码头|2.2 航线", "2.2", "2.3"),
        ("1.1 水路|1.2 陆路|2.3 空运|2.1 渡口", "2.3", "1.3"),
        ("图1 渡口|表1 运量|一、码头|图2 码头|如图3所示，航线很多。|图4 航线", "图4", "图3"),
        ("表1-1 运量|表2-1 船只|表2-2 船员|表2-2 票价", "表2-2", "表2-3"),
        ("原因有三：一是风大，二是浪高，四是雾浓。", "四是", "三是"),
        ("一是修船。|船已经旧了。|二是招人。|二是加班次。", "二是", "三是"),
        ("第一，要看天气。第二，要看水位。第四，要看船况。", "第四，", "第三，"),
        ("须带：（1）船票；（2）证件；（4）行李单。", "（4）", "（3）"),
        ("第一步，开舱门。|第二步，放跳板。|第四步，上船。", "第四步", "第三步"),
        ("附件1|渡口名单|附件3|检查表", "附件3", "附件2"),
        ("图1：渡口。|图2：码头。|图4：航线。", "图4", "图3"),
        ("表1 2020年运量|表2 2021年运量|表2 2022年运量", "表2", "表3"),
        ("第一条 甲。|第二条 与邻县共管。|第二条 中途不得停船。", "第二条", "第三条"),
        ("①买票|②上船|④下船", "④", "③"),
        ("壹、緣起|貳、經過|肆、結果", "肆、", "參、"),
        ("## 一、缘起|**二、经过**|　　四、结果", "四、", "三、"),
    ],
)
def test_one_wrong_number_gives_one_suspect(document, wrong, expected):
    assert found(document) == [(wrong, expected)]


@pytest.mark.parametrize(
    "document",
    [
        "一、水路|（一）客运|（二）货运|二、陆路|（一）客运|（二）货运",
        "一、水路|（一）客运|（二）货运|二、陆路|（三）公路|（四）铁路",
        "一、水路|（一）客运|二、陆路|（一）公路",
        "1. 开门|2. 开灯|3. 开窗|1. 拉窗帘|2. 推窗|4. 扫地",
        "1. 开门|1. 开灯|1. 开窗",
        "一、缘起|二、经过|三、结果|附件|一、名单|二、日程",
        "第一章 绪论|第二章介绍渡口。|第三章 讨论码头。|第二章 渡口|第三章 码头",
        "第一章 绪论|第二章 渡口|第三章 码头|第四章 航线|第二章 渡口|第三章 码头",
        "第一章 渡口|正文。|第一章 渡口|正文。|第二章 码头",
        "第一条 甲。|第二条 乙。|第二条之一 丙。|第三条 丁。",
        "第 1 條|第 2 條|第 2-1 條|第 3 條",
        "第一条 甲。|第二条 乙。|第二条规定的情形除外。|第五条所称船舶，不含渔船。|第三条 丙。",
        "第一条 甲。|第三条 乙。|第五条 丙。|第九条 丁。",
        "第十二条 甲。|第十四条 乙。",
        "第六十条 甲。|第六十一条 乙。|第一百零七条 丙。",
        "渡口管理办法（节选）|第一条 甲。|第二条 乙。|第四条 丙。",
        "第一条 甲。|第二条 乙。|……|第五条 丙。",
        "第一条 甲。|第二条 乙。|第三条至第四条 （删除）|第五条 丙。",
        "第一条 甲。|第二条 乙。第三条 丙。|第四条 丁。",
        "一、缘起 二、经过|三、结果",
        "一、缘起|二、经过|三、四年级的学生也来了。|三、结果",
        "1. 备料|2. 和面|3.2个鸡蛋打散|4. 上锅",
        "1.1 水路|1.2 陆路|1.5 亿元用于修路。|1.2万人受益。|1.3 空运",
        "2.3 修复崩溃|2.1 新增导出|1.9 新增搜索|1.7 首次发布",
        "表1 运量|表1（续）|表2 船只|表2 Ships|表3 票价",
        "图1 渡口|图\ufffc 码头|图3 航线",
        "图1 渡口    图2 码头|图3 航线",
        "1. 概述|1. Overview|2. 安装|2. Installing",
        "（一）问题|一是风大，二是浪高。|（二）打算|首先是修船，二是招人，三是加班次。",
        "第一条 甲。|第二条 乙。|第二条改为第三条。|第四条改为第五条。",
        "过河有两个办法：一是坐船，一是绕桥。",
        "医嘱：1.多休息；2.1月后复查；3.门诊随访。",
        "1）主队先胜（5：3）而后再胜。",
        "票价：第一、二类船五元；第三、四类船八元。",
        "他做事一是一，二是二。",
        "一是风大，二是浪高，其三是雾浓，四是船旧。",
        "一是风大，二是浪高。|办法也有两个：一是等，二是绕。",
        "他得了第一，我得了第三，都很高兴。",
        "\ufffc(1) 列出文件。|\ufffc(2) 是系统调用。|\ufffc(2) 也是。",
        "",
    ],
)
def test_right_numbering_is_left_alone(document):
    assert found(document) == []


def test_a_suspect_says_what_went_before():
    (suspect,) = checked(["一、缘起", "二、经过", "四、结果"])
    assert (suspect.kind, suspect.rule) == ("structure", "structure/skipped-number")
    assert "前一项是“二”，按顺序此处是“三”" in suspect.message


def test_of_two_labels_that_read_the_same_only_the_wrong_one_is_reported():
    text = "一、水路\n（一）客运\n（二）货运\n（三）小结\n二、陆路\n（一）客运\n（三）小结"
    assert [suspect.start for suspect in checked([text])] == [text.rindex("（三）")]


LINES = ["一、缘起", "渡口已有百年。", "二、经过", "（一）修船", "（三）招人", "四、结果"]


def word_file():
    document, file = docx.Document(), io.BytesIO()
    for line in LINES:
        document.add_paragraph(line)
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", lambda: "\r\n".join(LINES).encode("gb18030")),
        ("a.md", lambda: "\n\n1. 一项\n\n## ".join(["", *LINES]).encode()),
        ("a.html", lambda: "".join(f"<p><b>{line}</b></p>" for line in LINES).encode()),
        ("a.docx", word_file),
    ],
)
def test_every_format_gives_the_same_suspects(name, content):
    passages = [passage.text for passage in open_document(name, content()).passages]
    assert [suspect.original for suspect in checked(passages)] == ["（三）", "四、"]


def test_a_passage_with_no_fault_has_no_note():
    notes = STRUCTURE.survey(LINES)
    assert [line for at, line in enumerate(LINES) if notes(at, line)] == LINES[-2:]


def outline(rng, styles):
    """The lines of a right outline, each with its style and number."""
    for number in range(1, rng.randint(4, 6)) if styles else ():
        yield styles[0], number
        if rng.random() < 0.5:
            yield from outline(rng, styles[1:])


def test_in_any_outline_a_wrong_number_is_found_where_it_stands():
    rng = random.Random(0)
    styles = [("第{}章 ", "一"), ("{}、", "一"), ("（{}）", "一"), ("{}. ", "1"), ("（{}）", "1")]

    def starts(items):
        lines = [
            form.format(written_like(number, like)) + "渡" + chr(0x6C00 + at)
            for at, ((form, like), number) in enumerate(items)
        ]
        notes = STRUCTURE.survey(lines)
        return [at for at, line in enumerate(lines) if notes(at, line)]

    for _ in range(100):
        items = list(outline(rng, sorted(rng.sample(styles, 3), key=styles.index)))
        assert starts(items) == []
        at = rng.choice([at for at, (_, number) in enumerate(items) if number > 2])
        items[at] = items[at][0], items[at][1] + rng.choice([-1, 1])
        assert starts(items) == [at]


def test_unrelated_passages_have_no_numbering():
    rng = random.Random(0)
    for _ in range(20):
        rows = [f"（{rng.randint(1, 9)}）第{chr(0x6C00 + at)}号留言。" for at in range(60)]
        assert checked(rows) == []


def test_on_any_text_a_suspect_changes_only_a_number():
    rng = random.Random(0)
    pieces = [
        *"一二三123、.（）第条章图是，。 \u200b\ufffc",
        "\n",
        "\r\n",
        "\n一、",
        "\n三、",
        "\n2.",
        "渡口",
    ]
    total = 0
    for _ in range(500):
        for suspect in checked(["".join(rng.choices(pieces, k=20)) for _ in range(2)]):
            total += 1
            assert re.search(r"[\d一二三十]", suspect.original)
    assert total > 30


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ("这是唯一的渡口。|唯一的船停了。|他是惟一的船工。", [("惟一", "唯一")]),
        ("请输入帐号。|帐号不能为空。|账号已经停用。", [("帐号", "账号")] * 2),
        ("其它船停了。|其它人走了。|其他的不变。", [("其他", "其它")]),
        ("其它船都停了。|其他人都走了。", [("其它", "其他")]),
        ("這裡有渡口。|這裡有船。|他住在這裏。", [("這裏", "這裡")]),
        ("这是惟一的渡口。|惟一的船停了。", []),
        ("大家把他当作亲人。|我们应当做好准备。", []),
        ("其他人都走了。|尤其它的颜色好看。", []),
        ("这是唯一的渡口。|他写过《惟一的船》。|碑上刻着“惟一古渡”。", []),
    ],
)
def test_the_rarer_of_two_spellings_is_a_suspect(document, expected):
    assert found(document) == expected


def test_a_spelling_is_reported_in_its_first_few_passages():
    assert len(checked(["其他人都走了。"] * 30 + ["其它船都停了。"] * 20)) == 5


@pytest.mark.parametrize("name", ["spellings_simplified.txt", "spellings_traditional.txt"])
def test_each_spelling_belongs_to_one_word(name):
    rows = read_table("chinese_nlp_plugin.text", name)
    spellings = [spelling.lstrip("*") for row in rows for spelling in row]
    assert len(spellings) == len(set(spellings)) and min(map(len, rows)) > 1


def test_a_commentary_on_selected_clauses_skips_on_purpose():
    def noted(chapters):
        lines = [
            f"{c}.{n} 渡口{chr(0x6C00 + 9 * c + n)}" for c in chapters for n in (1, 2, 3, 5, 6)
        ]
        notes = STRUCTURE.survey(lines)
        return sum(notes(index, line) is not None for index, line in enumerate(lines))

    assert (noted([1, 2]), noted([1, 2, 3, 4])) == (2, 0)


def test_circled_lists_within_lines_each_start_again():
    lines = ["备料：①买米、②买面", "开船：①解缆 ②起锚"]
    notes = STRUCTURE.survey(lines)
    assert [notes(index, line) for index, line in enumerate(lines)] == [None, None]
