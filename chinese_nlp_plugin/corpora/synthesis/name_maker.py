"""Made-up names, which training swaps into sentences and layouts.

They are put together from the names of a corpus, from those lexicons that have a permissive
licence, and from the parts below. They are model-labelled, in MSRA's convention.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from chinese_nlp_plugin.corpora.formats import lexicons
from chinese_nlp_plugin.corpora.synthesis.entity_names import joined
from chinese_nlp_plugin.decoding.partial_labels import UNKNOWN, certain
from chinese_nlp_plugin.results import Entity, Tagging

TRADES = """科技 网络科技 信息技术 电子 生物医药 新能源 商贸 物流 建筑工程 文化传媒 餐饮管理 投资
置业 智能装备 教育咨询 食品 汽车销售 环保 医疗器械 软件 半导体 供应链管理 服饰 农业发展"""
COMPANY_KINDS = "有限公司 有限公司 股份有限公司 有限责任公司 集团有限公司 集团 公司"
BRAND_TRADES = """科技 集团 汽车 银行 控股 证券 电器 传媒 公司 公司 智能 数据 网络 生物 医药 能源
资本 物流 教育 地产 电子 软件 股份 材料"""
PARTNERSHIPS = """投资合伙企业 股权投资基金合伙企业 企业管理中心 创业投资中心 管理咨询合伙企业
会计师事务所"""
SHOPS = """水果店 便利店 小吃店 服装店 五金店 理发店 副食店 商行 超市 餐馆 餐厅 诊所 药房 建材经营部
汽车修理厂 家具厂 加工厂 家庭农场 养殖场 工作室"""
COURTS = "人民法院 人民法院 人民法院 人民检察院 人民检察院 公安局 劳动人事争议仲裁委员会"
CITY_COURTS = """中级人民法院 中级人民法院 第二中级人民法院 人民检察院 人民检察院第一分院 海事法院
知识产权法院 铁路运输法院 互联网法院 仲裁委员会"""
DOUBLE_SURNAMES = "欧阳 司马 上官 诸葛 皇甫 令狐 司徒 慕容"
# In an anonymised given name, g is a character that was kept, s a stem and d a digit.
MASKS = """某 某 某 某某 某某 某某 某g 某g 某g 某g 某g 某s 某s 某d 某d 某某s 某某d
× ×× ×d ×g X XX * ** *g"""
SCHOOL_KINDS = "大学 大学 师范大学 理工大学 医科大学 财经大学 工业大学 职业技术学院"
SCHOOL_PARTS = """附属医院 附属中学 附属小学 第二医院 附属第三医院 法学院 经济学院 医学院 出版社
图书馆 物理系 外国语学院 研究生院"""
OFFICES = """人民政府 公安局 人民法院 教育局 人民医院 第一中学 市场监督管理局 税务局 气象台 总工会
卫生健康委员会 人民检察院 足球协会 实验小学"""
FIRST_NAMES = """James Mary Robert Linda Michael Susan David Karen Richard Emily Thomas Anna Daniel
Laura Paul Sophie Mark Kevin Helen Brian Maria George Grace Peter Julia Henry Lucy Eric Nina
Carlos Elena Ivan Yuki Ahmed Priya Hans Marie Luca Olga Tony Amy Jack Cindy Leo Vivian"""
LAST_NAMES = """Johnson Williams Brown Miller Davis Wilson Anderson Taylor Moore Jackson Martin
Clark Lewis Walker Young King Wright Hill Green Baker Nelson Carter Roberts Turner Garcia Schmidt
Rossi Dubois Petrov Tanaka Kim Patel Khan Wang Li Zhang Chen Liu Huang O'Brien Nguyen"""
LATIN_FIRMS = """Siemens Samsung Sony Toyota Intel Oracle Nokia Boeing Airbus Pfizer Nike Adidas
Dell Uber Airbnb Netflix Spotify Adobe Nvidia Qualcomm Bosch Philips IKEA Walmart Reuters HSBC BMW
AMD SAP BBC CNN WHO IMF UNESCO FIFA NATO IEEE MIT Microsoft Amazon"""
LATIN_KINDS = "Inc. Ltd. Group Labs Capital Systems University Foundation Bank Motors"
LATIN_PLACES = "Paris,Tokyo,Berlin,Sydney,Boston,Seattle,Texas,Canada,San Diego,Los Angeles"
LATIN_WORDS = """API CPU PDF Excel Python Java Linux HTTP USB Wi-Fi GDP CEO KPI App Email DNA 5G
iPad Android Word SQL JSON VIP PPT Bug Demo Logo Total Name Status Hello Notes Windows LED CT"""


def named(label: str, *parts: Tagging | str, inside_known: bool = True) -> Tagging:
    """Join texts into one name, inside which their own names lie."""
    whole = joined(parts)
    outer = Entity(0, len(whole.text), whole.text, label)
    unmarked = [] if inside_known else [Entity(0, len(whole.text), whole.text, UNKNOWN)]
    return Tagging(whole.text, (outer, *unmarked, *whole.entities))


def _divisions(path: Path) -> dict[str, str]:
    """Return the names by their codes, without entries such as 市辖区 that name no place."""
    names = lexicons.read_divisions(path)
    return {code: name for code, name in names.items() if "辖" not in name and len(name) > 2}


def _common_words(path: Path) -> list[str]:
    """Return the words of two characters or more, the commonest first."""
    entries = [(entry.occurrences, entry.word) for entry in lexicons.read_counted_words(path)]
    return [word for _, word in sorted(entries, reverse=True) if len(word) > 1]


class NameMaker:
    """Makes up names, and ordinary words, from a folder of lexicons and some tagged sentences."""

    def __init__(self, folder: Path, sentences: Iterable[Tagging], rng: random.Random) -> None:
        self.rng = rng
        known = {(e.text, e.label) for sentence in sentences for e in certain(sentence.entities)}
        self.surnames = lexicons.read_listed_words(folder / lexicons.SURNAMES)[:400]
        people = sorted(name for name, label in known if label == "PER")
        surnames = set(self.surnames)
        self.given = "".join(name[1:] for name in people if len(name) == 3 and name[0] in surnames)
        self.distinct_given = sorted(set(self.given))
        self.provinces, self.cities, self.counties, self.towns = (
            _divisions(folder / level) for level in lexicons.DIVISIONS
        )
        self.town_codes = sorted(self.towns)
        self.city_names = sorted(name for name in self.cities.values() if name.endswith("市"))
        self.county_names = sorted(self.counties.values())

        names = {name for name, _ in known if len(name) > 1}
        names.update(lexicons.read_listed_words(folder / lexicons.PEOPLE))
        names.update(lexicons.read_listed_words(folder / lexicons.PLACES))
        names.update(name[:-1] for name in self.city_names + self.county_names)
        words = _common_words(folder / lexicons.PINYIN)[:20_000]
        # Words that could be a usual surname and a usual given name.
        usual = set(self.surnames[:140])
        given = {character for character, _ in Counter(self.given).most_common(200)}
        self.wordlike = [w for w in words if len(w) == 2 and w[0] in usual and w[1] in given]
        names.update(self.wordlike)
        self.words = [w for w in words if names.isdisjoint([w, w[:2], w[:3], w[-2:]])]

    def pick(self, choices: str) -> str:
        return self.rng.choice(choices.split())

    def surname(self) -> str:
        if self.rng.random() < 0.02:
            return self.pick(DOUBLE_SURNAMES)
        rank = int(len(self.surnames) * self.rng.random() ** 3)  # The list starts with the usual.
        return self.surnames[rank]

    def given_character(self) -> str:
        """Draw a character of given names: by its frequency, or so that rare ones come up too."""
        return self.rng.choice(self.given if self.rng.random() < 0.7 else self.distinct_given)

    def person(self) -> Tagging:
        given = self.rng.choices(self.given, k=self.rng.choice([1, 2, 2]))
        return named("PER", self.surname(), *given)

    def anonymised_person(self) -> Tagging:
        stem, digit = self.rng.choice("甲甲乙乙丙丁戊己庚辛"), self.rng.choice("1112223456789")
        mask = self.pick(MASKS).replace("s", stem).replace("d", digit)
        return named("PER", self.surname(), mask.replace("g", self.given_character()))

    def wordlike_person(self) -> Tagging:
        return named("PER", self.rng.choice(self.wordlike)) if self.wordlike else self.person()

    def latin_person(self) -> Tagging:
        first, last = self.pick(FIRST_NAMES), self.pick(LAST_NAMES)
        return named("PER", self.rng.choice([first, *[f"{first} {last}"] * 3]))

    def city(self) -> Tagging:
        name = self.rng.choice(self.city_names)
        return named("LOC", name if self.rng.random() < 0.3 else name[:-1])

    def divisions_of(self, code: str) -> list[str | None]:
        """Return the province, the city, the county and the town that a town's code stands for."""
        levels = [self.provinces, self.cities, self.counties, self.towns]
        return [level.get(code[:n]) for level, n in zip(levels, (2, 4, 6, 9), strict=True)]

    def address(self) -> Tagging:
        """Make up an address of up to three divisions, each a place of its own."""
        code = self.rng.choice(self.town_codes)
        chain, start = self.divisions_of(code), self.rng.randrange(4)
        names = [name for name in chain[start : start + self.rng.randint(1, 3)] if name]
        return joined(named("LOC", name) for name in names or [self.towns[code]])

    def latin_place(self) -> Tagging:
        return named("LOC", self.rng.choice(LATIN_PLACES.split(",")))

    def brand(self) -> str:
        if self.rng.random() < 0.3:
            return self.rng.choice(self.words)[:4]
        return "".join(self.given_character() for _ in range(self.rng.choice([2, 2, 3])))

    def trade(self) -> str:
        return self.pick(TRADES) if self.rng.random() < 0.7 else self.rng.choice(self.words)

    def company(self, brand: str = "") -> Tagging:
        brand, trade, kind = brand or self.brand(), self.trade(), self.pick(COMPANY_KINDS)
        opening, closing = self.rng.choice([("（", "）"), ("（", "）"), ("(", ")")])
        forms: list[list[Tagging | str]] = [
            [self.city(), brand, trade, kind],
            [self.city(), brand, trade, kind],
            [brand, trade, opening, self.city(), closing, "有限公司"],
            [brand, opening, self.city(), closing, trade, "有限公司"],
            [self.city(), brand, opening, "集团", closing, "有限公司"],
            [brand, trade, kind],
        ]
        return named("ORG", *self.rng.choice(forms))

    def short_company(self) -> Tagging:
        return named("ORG", self.brand(), self.pick(BRAND_TRADES), inside_known=False)

    def anonymised_company(self) -> Tagging:
        brand = self.pick("某 某某 某某 g某 g某 g某 某g ×× XX").replace("g", self.given_character())
        short = named("ORG", brand, self.rng.choice(["", self.trade()]), "公司")
        with_city = named("ORG", self.city(), brand, self.pick(COMPANY_KINDS))
        return self.rng.choices([self.company(brand), short, with_city], [5, 3, 1])[0]

    def partnership(self) -> Tagging:
        form = self.pick("（{}） （{}） ({})").format(
            self.pick("有限合伙 有限合伙 普通合伙 特殊普通合伙")
        )
        return named("ORG", self.city(), self.brand(), self.pick(PARTNERSHIPS), form)

    def shop(self) -> Tagging:
        county = named("LOC", self.rng.choice(self.county_names))
        owners: list[Tagging | str] = [self.person(), self.person(), self.brand()]
        owners.append(self.given_character() + "某")
        return named(
            "ORG", *self.rng.choice([[], [county]]), self.rng.choice(owners), self.pick(SHOPS)
        )

    def court(self) -> Tagging:
        """Make up a court or a like body, named after up to three divisions."""
        code, depth = self.rng.choice(self.town_codes), self.rng.choice([1, 2, 2, 3, 3, 3, 3])
        chain = self.divisions_of(code)[self.rng.randrange(depth) : depth]
        places = [named("LOC", name) for name in chain if name] or [self.city()]
        kinds = ["高级人民法院 人民检察院", CITY_COURTS, COURTS][depth - 1]
        return named("ORG", *places, self.pick(kinds))

    def branch(self) -> Tagging:
        return named("ORG", self.company(), self.city(), "分公司")

    def school(self) -> Tagging:
        place = self.rng.choice([*self.city_names, *self.provinces.values()])
        place = place[:-1] if len(place) <= 4 else place[:2]
        return named("ORG", named("LOC", place), self.pick(SCHOOL_KINDS))

    def school_part(self) -> Tagging:
        return named("ORG", self.school(), self.pick(SCHOOL_PARTS))

    def office(self) -> Tagging:
        place = self.rng.choice(self.rng.choice([self.city_names, self.county_names]))
        return named("ORG", named("LOC", place), self.pick(OFFICES))

    def latin_firm(self) -> Tagging:
        made_up = f"{self.pick(LAST_NAMES)} {self.pick(LATIN_KINDS)}"
        name = self.rng.choice([made_up, *[self.pick(LATIN_FIRMS)] * 2])
        return named("ORG", name, inside_known=False)

    def word(self) -> Tagging:
        return Tagging(self.rng.choice(self.words), ())

    def latin_word(self) -> Tagging:
        return Tagging(self.pick(LATIN_WORDS), ())

    def make(self, count: int) -> list[Tagging]:
        """Make up ``count`` names and words, of every kind."""
        shares = {
            self.person: 16,
            self.anonymised_person: 18,
            self.wordlike_person: 3,
            self.latin_person: 4,
            self.city: 6,
            self.address: 12,
            self.latin_place: 1,
            self.company: 10,
            self.short_company: 6,
            self.anonymised_company: 5,
            self.partnership: 2,
            self.shop: 3,
            self.court: 3,
            self.branch: 1,
            self.school: 3,
            self.school_part: 3,
            self.office: 3,
            self.latin_firm: 4,
            self.word: 14,
            self.latin_word: 2,
        }
        return [kind() for kind in self.rng.choices(list(shares), list(shares.values()), k=count)]
