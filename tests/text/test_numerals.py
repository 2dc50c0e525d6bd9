import pytest

from chinese_nlp_plugin.text.numerals import in_han, value_of, written_like


@pytest.mark.parametrize(
    ("numeral", "value"),
    [
        ("２０２４", 2024),
        ("二〇二四", 2024),
        ("二O一八", 2018),
        ("廿三", 23),
        ("两千零五", 2005),
        ("壹拾贰万伍仟", 125_000),
        ("參萬", 30_000),
        ("一亿二千万零三十", 120_000_030),
        ("三万亿", 3 * 10**12),
        ("⑫", 12),
    ],
)
def test_the_value_of_a_numeral(numeral, value):
    assert value_of(numeral) == value


def test_a_number_is_read_as_it_was_written():
    for value in range(1, 1300):
        assert all(value_of(written_like(value, like)) == value for like in "一1１①壹")
    assert list(map(in_han, (10, 21, 105, 110))) == ["十", "二十一", "一百零五", "一百一十"]
