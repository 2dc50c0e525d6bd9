import pytest

from chinese_nlp_plugin import InputError, Tagger
from chinese_nlp_plugin.tagging.dictionary import Dictionary
from chinese_nlp_plugin.tagging.dictionary_file import read_dictionary
from tests import toy
from tests.tagging.fakes import found


@pytest.mark.parametrize(
    ("text", "dictionary", "names"),
    [
        ("李明买了云雀", {"云雀": "产品"}, ["李明/PER", "云雀/产品"]),
        ("李明在上海", {"上海": "球队"}, ["李明/PER", "上海/球队"]),
        ("甲乙丙丁戊", {"甲乙": "A", "乙丙丁": "B", "丁戊": "A", "戊": "C"}, ["乙丙丁/B", "戊/C"]),
        ("李明华光", {"华光": "ORG"}, ["李明/PER", "华光/ORG"]),
        ("杭州星河科技公司", {"星河": "品牌"}, ["杭州/LOC", "星河/品牌"]),
        ("上海菜", {"上海菜": "FOOD"}, ["上海菜/FOOD"]),
        ("雲雀和云雀和後臺", {"云雀": "A", "后台": "B"}, ["雲雀/A", "云雀/A", "後臺/B"]),
        ("云雀和着陆", {"雲雀": "A", "著陸": "B"}, ["云雀/A", "着陆/B"]),
        ("于台和於台", {"于台": "A", "於台": "B"}, ["于台/A", "於台/B"]),
        ("星河（华南）的ＡＩ", {"星河(华南)": "A", "ai": "B"}, ["星河（华南）/A", "ＡＩ/B"]),
        ("MAIL 和 AI lab, T100", {"AI": "A", "T10": "B"}, ["AI/A"]),
        ("用 Lark One 手机吧。", {"Lark One手机": "A"}, ["Lark One 手机/A"]),
        ("买了云\n雀，云\t雀", {"云雀": "A"}, ["云\n雀/A"]),
        ("星河 云雀，星河云雀", {" 星河 云雀": "A"}, ["星河 云雀/A", "星河云雀/A"]),
        ("王芳\n刘洋", {"芳刘": "A"}, ["王芳/PER", "刘洋/PER"]),
    ],
)
def test_its_names_are_found_and_the_others_make_way(text, dictionary, names):
    assert found(text, dictionary) == names


def test_nested_output_keeps_the_names_around_and_inside_them():
    names = found("杭州星河科技公司", {"星河科技": "品牌", "星河": "X", "技公": "X"}, nested=True)
    assert names == ["杭州星河科技公司/ORG", "杭州/LOC", "星河科技/品牌", "星河/X"]


@pytest.mark.parametrize(
    "contents",
    [
        "云雀\t产品\nLark One\tORG\n",
        "# Our names\r\n\r\n云雀\t产品\t\r\nLark One\tORG\r\n云雀\t产品",
        '"云雀","产品"\n"Lark One",ORG\n',
        "name;label\n云雀;产品\nLark One;ORG\n",
        "云雀，产品\nLark One，ORG\n",
        "词表,,\n类型,备注,名称\n产品,新,云雀\nORG,,Lark One\n",
        "1\t云雀\t产品\n2\tLark One\tORG\n",
        "- 云雀 产品\n- Lark One ORG  # 新\n",
        "云雀 30 产品\nLark One ORG\n",
    ],
)
def test_files_as_people_save_them(tmp_path, contents):
    path = toy.write(tmp_path / "names", contents, "utf-8-sig")
    assert read_dictionary(path) == {"云雀": "产品", "Lark One": "ORG"}


def test_a_list_without_labels(tmp_path):
    path = toy.write(tmp_path / "names", "名称\n云雀\nLark One\n")
    assert read_dictionary(path) == {"云雀": "NAME", "Lark One": "NAME"}


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("云雀\tA\n星河\tA\n华光\n", "names:3: 华光 needs a label"),
        ("云雀\tA\n云雀\tB\n", "names:2: an earlier line gives 云雀 the label A"),
        ("云雀\tA B\n", "names:1: 云雀 needs a label of one word"),
        ("云雀,A,新\n", "names:1: expected a name and a label"),
        ("name,label\n,A\n", "names:2: a name must not be empty"),
        ("ORG\t云雀\n", "names:1: the labels seem to come first"),
        ("品牌,云雀\n机构,星河\n", "names:1: the labels seem to come first"),
        ("云雀：品牌\n星河：机构\n", "names:1: split a name and its label by a tab"),
        ("云雀: 品牌\n星河: 机构\n", "names:1: split a name and its label by a tab"),
        ("类别,品名\n鸟,云雀\n", "names:1: this header is not known"),
        ("\n", "there are no names"),
    ],
)
def test_bad_files_are_named(tmp_path, contents, message):
    with pytest.raises(InputError, match=message):
        read_dictionary(toy.write(tmp_path / "names", contents))


@pytest.mark.parametrize("labels", [{"": "A"}, {"甲\t乙": "A"}, {"云雀": ""}, {"云雀": 1}])
def test_bad_mappings_are_refused(labels):
    with pytest.raises(InputError):
        Dictionary(labels)


def test_the_tagger_takes_a_path_but_not_a_list(wild_tagger, tmp_path):
    tagger = Tagger.load(wild_tagger, dictionary=toy.write(tmp_path / "a.csv", "云雀,产品\n"))
    assert [(e.text, e.label, e.confidence) for e in tagger.tag("云雀").entities] == [
        ("云雀", "产品", 1)
    ]
    with pytest.raises(TypeError, match="mapping"):
        Tagger.load(wild_tagger, dictionary=["云雀"])
