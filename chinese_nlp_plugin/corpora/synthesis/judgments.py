"""Training data for judgments and contracts: made-up headings, and a teacher's labels mended."""

from __future__ import annotations

import re
from collections.abc import Callable

from chinese_nlp_plugin.corpora.synthesis.entity_names import joined
from chinese_nlp_plugin.corpora.synthesis.name_maker import NameMaker
from chinese_nlp_plugin.decoding.nesting import contains, in_order, outermost
from chinese_nlp_plugin.results import Entity, Tagging

_ROLES = """被申请执行人 申请执行人 再审申请人 被上诉人 被申请人 被执行人 犯罪嫌疑人 法定代表人
委托代理人 原审被告 原审原告 被告单位 公诉机关 上诉人 申请人 第三人 案外人 被告人 被害人 担保人
保证人 债权人 债务人 出租人 承租人 供应商 子公司 经营者 原告 被告 证人 股东 甲方 乙方 买方 卖方"""
# A field is a role, a party, a court, a case number or a cause of action.
_HEADINGS = """{role}{party}与{role}{party}{cause}纠纷一案，本院依法受理。
{role}{party}诉{role}{party}、{party}，{role}{party}{cause}纠纷一案
{party}诉{party}{cause}纠纷案
{party}与{party}、{party}{cause}纠纷一审民事判决书
{role}{party}不服{court}{case}民事判决，提起上诉。
{court}作出{case}刑事裁定
{role}：{party}
{role}{party}未到庭。
{role}{party}辩称，其与{party}之间没有{cause}关系。
{role}（{role}）：{party}，住所地{place}。
本案由{court}移送{court}审理。
{role}{party}向{party}支付了货款。
案号：{case}
{case}
{party}（以下简称乙方）与{party}签订协议。
本合同由{party}和{party}共同订立。
{party}由{party}出资设立，{party}为其股东。
经{court}审查，{role}{party}应当返还借款。
{party}表示，将与{party}继续合作。
他在{firm}工作了三年。
{firm}发布了新产品。
{firm}的负责人是{person}。"""
_CAUSES = "买卖合同 民间借贷 劳动合同 租赁合同 离婚 继承 侵权责任 股权转让 保险合同 运输合同"
_PROCEEDINGS = "民初 民终 刑初 刑终 行初 执 民申 民再 执异 破"

_ROLE = re.compile(f"(?:{'|'.join(_ROLES.split())})(?=...)")
_OFFICE = re.compile("(法院|检察院|公安局|分局|派出所)$")
_COURT = re.compile(".[省市区县]人民(法院|检察院)$")  # Right, however unsure the teacher is.
_LEGAL_FORM = re.compile("[（(](有限|(特殊)?普通)合伙[）)]")


def make_heading(names: NameMaker) -> Tagging:
    """Make up a line of a judgment or a contract, in which names follow their roles."""
    rng = names.rng
    people = [names.person, names.anonymised_person, names.anonymised_person]
    firms = [names.company, names.anonymised_company, names.short_company, names.shop]
    firms += [names.anonymised_company, names.partnership, names.branch]
    fields: dict[str, Callable[[], Tagging | str]] = {
        "role": lambda: names.pick(_ROLES),
        "party": lambda: rng.choice(rng.choice([people, firms]))(),
        "person": lambda: rng.choice(people)(),
        "firm": lambda: rng.choice(firms)(),
        "court": names.court,
        "place": names.address,
        "case": lambda: _case_number(names),
        "cause": lambda: names.pick(_CAUSES),
    }
    template = re.split("[{}]", rng.choice(_HEADINGS.splitlines()))
    return joined(fields[text]() if at % 2 else text for at, text in enumerate(template))


def _case_number(names: NameMaker) -> str:
    rng = names.rng
    year = names.pick("（{}） ({})").format(rng.randint(2016, 2025))
    province = rng.choice("京津冀晋辽吉黑沪苏浙皖闽赣鲁豫鄂湘粤桂琼渝川黔云陕甘青宁新")
    court = province + rng.choice(names.town_codes)[2 : rng.choice([2, 4, 6, 6])]
    return f"{year}{court}{names.pick(_PROCEEDINGS)}{rng.randint(1, 10 ** rng.randint(2, 5))}号"


def with_whole_organisations(tagging: Tagging) -> Tagging:
    """Mend the ends of the organisations that a teacher found.

    A role before a name is no part of it. The places before a court are, and so is （有限合伙）.
    """
    text, outer = tagging.text, outermost(tagging.entities)
    places = {name.end: name.start for name in outer if name.label == "LOC"}
    entities = list(tagging.entities)
    for name in (name for name in outer if name.label == "ORG"):
        start, end = name.start, name.end
        if role := _ROLE.match(text, start, end):
            start = role.end()
        while start in places and _OFFICE.search(name.text):
            start = places[start]
        if form := _LEGAL_FORM.match(text, end):
            end = form.end()
        if (start, end) != (name.start, name.end) or _COURT.search(name.text):
            whole = Entity(start, end, text[start:end], "ORG")
            entities = [whole, *(e for e in entities if e != name and _fits(e, whole, name))]
    return Tagging(text, tuple(in_order(entities)))


def _fits(other: Entity, whole: Entity, cut: Entity) -> bool:
    """Whether another name can stay when ``cut`` becomes ``whole``."""
    is_apart = other.end <= min(whole.start, cut.start) or whole.end <= other.start
    return is_apart or (
        contains(whole, other) and other.end <= cut.end and other.text != whole.text
    )
