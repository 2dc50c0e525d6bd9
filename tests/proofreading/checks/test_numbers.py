import datetime
import random
import unicodedata

import pytest

from chinese_nlp_plugin.proofreading.checks.numbers.check import NUMBERS
from chinese_nlp_plugin.proofreading.contract import Subject
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.text.reading import read
from tests import toy


def correction(text):
    reading = read(text)
    return Selector(0.8).select([reading], [NUMBERS.find(Subject(reading))])[0]


EDITS = {
    "一九九零年他才十岁。": "一九九〇年他才十岁。",
    "落款是二O一八年五月。": "落款是二〇一八年五月。",
    "规划期为二零二一至二零三零年。": "规划期为二〇二一至二〇三〇年。",
    "他看上去有五、六十岁。": "他看上去有五六十岁。",
    "那年她十七、八岁。": "那年她十七八岁。",
    "再等两、三天吧。": "再等两三天吧。",
    "上世纪七、八十年代的歌。": "上世纪七八十年代的歌。",
    "含水量为12.5-15%。": "含水量为12.5%-15%。",
    "含水量为１２～１５％。": "含水量为１２％～１５％。",
    "见京教函【2019】45号。": "见京教函〔2019〕45号。",
    "见财税(2016)36号。": "见财税〔2016〕36号。",
    "限重20Kg，限速60KM/H。": "限重20kg，限速60km/h。",
    "主频是3.2 Ghz，电池有5000mah。": "主频是3.2 GHz，电池有5000mAh。",
    "這臺馬達有5KW。": "這臺馬達有5kW。",
    "先测土壤的PH值。": "先测土壤的pH值。",
}

# The text, the rule, what is marked, and what is offered.
SUSPECTS = [
    ("合同签于2023年2月29日。", "impossible-date", "2月29日", None),
    ("他生于1900年2月29日。", "impossible-date", "2月29日", None),
    ("截止到九月三十一日。", "impossible-date", "九月三十一日", None),
    ("定在农历三月31日。", "impossible-date", "三月31日", None),
    ("到期日是2021-06-31。", "impossible-date", "06-31", None),
    ("项目于2020年14月开工。", "impossible-date", "14月", None),
    ("展期为11月25日至31日。", "impossible-date", "31日", None),
    ("本條於民國112年2月29日修正。", "impossible-date", "2月29日", None),
    ("展期为5月18日至5月12日。", "backward-dates", "5月18日至5月12日", None),
    ("列车8时75分发车。", "impossible-time", "8时75分", None),
    ("我们上午15:30见。", "impossible-time", "15:30", None),
    ("2025年10月1日（周五）放假。", "wrong-weekday", "周五", "周三"),
    ("2025年10月1日（周三）至8日（周二）放假。", "wrong-weekday", "周二", "周三"),
    ("會議在2025年10月1日（週五）舉行。", "wrong-weekday", "週五", "週三"),
    ("星期天（2025年10月1日）放假。", "wrong-weekday", "星期天", "星期三"),
    ("此桥建于光绪二十年（1884年）。", "wrong-reign-year", "1884", "1894"),
    ("公元672年（唐贞观元年），他即位。", "wrong-reign-year", "672", "627"),
    ("民国二十六年，即1938年。", "wrong-reign-year", "1938", "1937"),
    ("雍正十五年，河水泛滥。", "wrong-reign-year", "雍正十五年", None),
    ("此画作于甲午年（1896年）。", "wrong-cycle-year", "甲午", "丙申"),
    ("他是98年7月毕业的。", "short-year", "98年", None),
    ("统计了2015—18年的数据。", "short-year", "18", "2018"),
    ("路上要走3、4天。", "approximate-number", "3、4", "三四"),
    ("来了20几个人。", "approximate-number", "20", "二十"),
    ("文章的三、四句最好。", "approximate-number", "三、四", "三四"),
    ("罚款500-2000万元。", "incomplete-range", "500-2000万", "500万-2000万"),
    ("库容是50ML。", "unit-case", "ML", "mL"),
    ("频率是10mhz。", "unit-case", "mhz", "MHz"),
    ("损失在5～100万元。", "incomplete-range", "5～100万", "5万～100万"),
    ("月租是4千元。", "mixed-numerals", "4千", "4000"),
    ("有百分之20的人反对。", "mixed-numerals", "百分之20", "20%"),
    ("于二〇二〇年5月印发。", "mixed-numerals", "二〇二〇年5月", None),
    ("腊月23是小年。", "needs-han-numerals", "23", "二十三"),
    ("我们星期3开会。", "needs-han-numerals", "3", "三"),
    ("今年的3.15晚会。", "date-in-name", "3.15", "3·15"),
    ("纪念五·四运动。", "date-in-name", "五·四", "五四"),
    ("见国办发〔2020〕第08号。", "document-serial", "第08", "8"),
    ("额定电压是220v。", "unit-case", "v", "V"),
    ("销量从400辆增至500辆，增长了20%。", "wrong-change", "20%", "25%"),
    ("产量由100吨提高到300吨，增加了3倍。", "wrong-change", "3倍", "2倍"),
    ("收入从8000万元增加到1.2亿元，增加3000万元。", "wrong-change", "3000万元", "4000万元"),
    ("藏书由10万册增至30万册，增长了三倍。", "wrong-change", "三倍", "2倍"),
    ("藏书由10万册增至40万册，是原来的3倍。", "wrong-change", "3倍", "4倍"),
    ("藏书由10万册增至40万册，翻了四番。", "wrong-change", "四番", "2番"),
    ("经费从50万元增加到60万元，比上年增长30%。", "wrong-change", "30%", "20%"),
    ("员工由500人增加到450人。", "wrong-change", "增加", None),
    ("员工由五百人减至四百人，增长20%。", "wrong-change", "增长20%", None),
    ("今年招生600人，比去年的400人增长30%。", "wrong-change", "30%", "50%"),
    ("去年营收200万元，今年营收260万元，同比增长60%。", "wrong-change", "60%", "30%"),
    ("在校生1200人，比上年增加200人，增长12%。", "wrong-change", "12%", "20%"),
    ("及格率由60%升至75%，提高了5个百分点。", "wrong-change", "5个百分点", "15个百分点"),
    ("及格率由60%升至75%，提高了15%。", "percentage-points", "15%", "15个百分点"),
]

RIGHT = [
    "他生于2000年2月29日，每年2月29日都难得过。",
    "那天是农历2月30日。",
    "二月三十日，大军渡河。",
    "日历上没有2月30日。",
    "他写过一本《二月三十日》。",
    "请升级到2023.2.30。",
    "5月92号汽油涨价了。",
    "任期是5月2日至5月1日，假期是12月30日至1月2日。",
    "全程用了48时30分，比分是25:23。",
    "我们24:00关门，下午15:30最忙。",
    "2025年10月1日周一至周五都开放。",
    "俄历1917年10月25日（星期三）。",
    "光绪二十年（1895年1月），威海告急。",
    "至元二年（1336年）和至元二年（1265年）都有记载。",
    "洪武三十五年，燕王入京。",
    "日本贞观十一年（869年）发生地震。",
    "公元98年7月，民国98年7月。",
    "一共两千零二十年，编号二零二五。",
    "五、六年级的学生，一、二类车，七、八月间。",
    "二、三个突出问题",
    "这首词的一、二句写秋色。",
    "她用Note 20几个月了，歼-20几个型号，9:30几个人。",
    "他得了第三、四名，两位队友分列五、六位。",
    "九十月间，每天上午九十点钟起雾。",
    "有张三、四个学生。",
    "这里有一、二、三个选项。",
    "增幅在5%～8%，预算是3000～5万元。",
    "实付金额=原价×(1-8%)。",
    "一共5千米，重3千克，有2千万人。",
    "每星期3次，一个星期5天。",
    "这是一次6.8级地震。",
    "二零二五年有三、四十個學生來這裡。",
    "（2020）京01民终123号判决和验字（2020）第12号报告。",
    "型号是XR-15KW，带宽100M，点赞10w。",
    "The BOSTON 10KM RUN",
    "产值由3.1亿元增加到3.5亿元，增长11.5%。",
    "销量从400辆增至590辆，增长近50%。",
    "销量从10辆增至395辆，增长近40倍。",
    "销量从2015年的400辆增至2020年的800辆，同比增长5%。",
    "生产总值从54万亿元增加到82.7万亿元，增长41%。",
    "及格率由60%升至75%，提高了25%。",
    "藏书由10万册增至40万册，翻了两番。",
    "成绩从12秒提高到11秒。",
]


@pytest.mark.parametrize("text", EDITS)
def test_a_fault_with_one_answer_is_mended(text):
    assert correction(text).corrected == EDITS[text]
    again = correction(EDITS[text])
    assert not again.edits and not again.suspects


@pytest.mark.parametrize(("text", "rule", "marked", "offered"), SUSPECTS)
def test_a_doubt_is_only_suspected(text, rule, marked, offered):
    result = correction(text)
    assert result.corrected == text
    found = [(each.rule, each.original, each.replacement) for each in result.suspects]
    assert (f"numbers/{rule}", marked, offered or marked) in found


@pytest.mark.parametrize("text", RIGHT)
def test_right_text_has_no_finding(text):
    result = correction(text)
    assert not result.edits and not result.suspects


def test_every_rule_has_an_example():
    used = {edit.rule for text in EDITS for edit in correction(text).edits}
    assert used | {f"numbers/{case[1]}" for case in SUSPECTS} == {r.id for r in NUMBERS.rules}


def test_a_quoted_example_is_not_changed():
    text = "不要把年份写成“二零二五年”。"
    assert correction(text).corrected == text


def test_the_message_gives_the_real_weekday():
    assert "2025年10月1日是星期三" in correction("2025年10月1日（周五）").suspects[0].message


def test_dates_and_weekdays_agree_with_the_standard_library():
    rng = random.Random(0)
    for _ in range(400):
        year, month, day = rng.randint(1600, 2400), rng.randint(1, 12), rng.randint(27, 31)
        weekday = rng.randrange(7)
        try:
            is_right = datetime.date(year, month, day).weekday() == weekday
            expected = [] if is_right else ["numbers/wrong-weekday"]
        except ValueError:
            expected = ["numbers/impossible-date"]
        text = f"{year}年{month}月{day}日（星期{'一二三四五六日'[weekday]}）开会。"
        assert [each.rule for each in correction(text).suspects] == expected, text


def test_a_change_that_was_computed_before_rounding_is_right():
    rng = random.Random(0)
    for _ in range(300):
        old = rng.uniform(3, 900)
        new = old * rng.uniform(1.05, 3)
        text = f"收入由{old:.1f}亿元增加到{new:.1f}亿元，增长{100 * (new / old - 1):.1f}%。"
        assert not correction(text).suspects, text


def test_a_fault_is_found_at_its_place_whatever_surrounds_it():
    rng = random.Random(0)
    for text, rule, marked, _ in SUSPECTS:
        before, after = (toy.awkward_text(rng) for _ in range(2))
        lead = f"{before}。\n\n" + "雨停了。" * 20
        suspects = correction(lead + text + "雨停了。" * 20 + after).suspects
        found = [(each.rule, each.start, each.original) for each in suspects]
        assert (f"numbers/{rule}", len(lead) + text.rindex(marked), marked) in found, text


def test_no_edit_of_a_damaged_example_changes_a_value():
    rng, count = random.Random(0), 0
    for _ in range(1500):
        characters = list(rng.choice([*EDITS, *RIGHT]))
        characters[rng.randrange(len(characters))] = rng.choice("009٣零十两万年月日、.%～")
        result = correction("".join(characters))
        count += len(result.edits)
        assert digits_of(result.corrected) == digits_of(result.text), result.text
    assert count > 200


def digits_of(text):
    """The value of each numeral, by Unicode's own tables. A letter O is read as zero."""
    values = (unicodedata.numeric(character, None) for character in text.replace("O", "0"))
    return [value for value in values if value is not None]
