import random
from decimal import Decimal

import pytest

from chinese_nlp_plugin.tagging.values.finders import FINDERS, find_values


def values(text):
    entities = sorted(find_values(text, FINDERS), key=lambda entity: entity.start)
    assert all(text[entity.start : entity.end] == entity.text for entity in entities)
    return [(entity.text, entity.label, entity.value) for entity in entities]


@pytest.mark.parametrize(
    ("written", "label", "value"),
    [
        ("二〇二四年三月五日", "DATE", "2024-03-05"),
        ("２０２４年３月５日", "DATE", "2024-03-05"),
        ("2024 年 3 月", "DATE", "2024-03"),
        ("2024/3/5", "DATE", "2024-03-05"),
        ("民國113年3月5日", "DATE", "2024-03-05"),
        ("1998年", "DATE", "1998"),
        ("3月5日", "DATE", None),
        ("2023年2月29日", "DATE", None),
        ("下午三点半", "TIME", "15:30"),
        ("晚上12点", "TIME", "00:00"),
        ("中午1点零五分", "TIME", "13:05"),
        ("凌晨两点", "TIME", "02:00"),
        ("08:15:09", "TIME", "08:15:09"),
        ("9时20分5秒", "TIME", "09:20:05"),
        ("人民币12.5万元", "MONEY", "125000 CNY"),
        ("壹拾贰万伍仟元整", "MONEY", "125000 CNY"),
        ("叁佰零伍元陆角柒分", "MONEY", "305.67 CNY"),
        ("¥1,200.50", "MONEY", "1200.5 CNY"),
        ("1亿2000万美元", "MONEY", "120000000 USD"),
        ("0.3万元", "MONEY", "3000 CNY"),
        ("一千五块钱", "MONEY", "1500 CNY"),
        ("新臺幣五萬元", "MONEY", "50000 TWD"),
        ("五萬元", "MONEY", "50000"),
        ("30余万元", "MONEY", None),
        ("五六百元", "MONEY", None),
        ("-3.50％", "PERCENT", "-3.5%"),
        ("百分之零点五", "PERCENT", "0.5%"),
        ("百分之百", "PERCENT", "100%"),
        ("138 0013 8000", "PHONE", "+8613800138000"),
        ("（010）62751234", "PHONE", "+861062751234"),
        ("+44 20 7946 0958", "PHONE", "+442079460958"),
        ("Li.Ming@Example.com", "EMAIL", "Li.Ming@example.com"),
        ("11010519491231002x", "ID", "11010519491231002X"),
        ("91110000600037341L", "ID", "91110000600037341L"),
        ("(2019)沪0115民初678号", "CASE", "（2019）沪0115民初678号"),
        ("（2012）新民初字第21号之一", "CASE", "（2012）新民初字第21号之一"),
        ("国办发[2021]第03号", "CASE", "国办发〔2021〕3号"),
        ("《中华人民共和国民法典》", "LAW", "民法典"),
        ("中华人民共和国刑法", "LAW", "刑法"),
        ("《物业管理办法（试行）》", "LAW", "物业管理办法（试行）"),
    ],
)
def test_a_value_is_found_whole(written, label, value):
    assert values(f"按照{written}，") == [(written, label, value)]


@pytest.mark.parametrize(
    "text",
    [
        "十月革命之后，判了3年6个月，有2000年的历史",
        "比分是3:12，我有三点意见，晚上一点也不冷",
        "三元锂电池和一元二次方程，单位：万元，用 $1 取参数",
        "https://example.com/%E4%B8%AD",
        "订单号12345678901，卡号6222021380013800012",
        "110105194912310021 和 91110000600037341M 的校验位不对",
        "他读了《孙子兵法》和《算法》",
    ],
)
def test_look_alikes_are_not_found(text):
    assert values(text) == []


def test_context_settles_a_value():
    assert [value for *_, value in values("1.2018年12月17日至28日")] == ["2018-12-17", "2018-12-28"]
    assert [value for *_, value in values("下午2点至4点")] == ["14:00", "16:00"]
    assert values("农历2024年三月五日") == [("2024年三月五日", "DATE", None)]
    assert values("依照刑事诉讼法第十条") == [("刑事诉讼法", "LAW", "刑事诉讼法")]
    assert values("共壹拾贰万\n伍仟元") == [("壹拾贰万\n伍仟元", "MONEY", "125000 CNY")]


def test_a_sum_in_digits_is_exact():
    rng = random.Random(1)
    for _ in range(300):
        number = Decimal(rng.randrange(1, 10**9)).scaleb(-rng.randrange(5))
        scale, worth = rng.choice([("", 1), ("万", 10**4), ("亿", 10**8), ("千万", 10**7)])
        ((_, _, value),) = values(f"共{number:,f}{scale}元")
        assert Decimal(value.removesuffix(" CNY")) == number * worth


def test_no_text_breaks_a_rule():
    rng = random.Random(1)
    bits = [
        *"0129.,:%-+¥$@ 〇零一两五十百万亿壹拾余点半年月日时分秒元角号（）《》法٣",
        "百分之",
        "下午",
        "民国",
    ]
    for _ in range(5000):
        values("".join(rng.choices(bits, k=rng.randint(1, 12))))
