"""A passage that is checked in stretches gets what it gets whole, from rules that read far."""

import random

from chinese_nlp_plugin.corrector import load_pipeline
from chinese_nlp_plugin.engine.cutting import stretches
from chinese_nlp_plugin.engine.engine import Engine, Work
from chinese_nlp_plugin.engine.jobs import CorrectionJob
from chinese_nlp_plugin.engine.recent import Recent

SENTENCES = [
    *["今天天气很好，大家都去公园里散步了。"] * 8,
    *("1985年，他来到这里。", "他住在湖北省襄樊市。", "一是抓好学习。", "三是抓好考核。"),
    *("（一）总体要求。", "（三）保障措施。", "1、打开电源。", "佢哋喺度食緊飯。", "他按步就班。"),
    *(
        "這個問題很難。",
        "这是错误写法。",
        "2月30日开会。",
        "这是唯一的路。",
        "那是惟一的门。",
        "\n",
    ),
]


def corrections(engine, job, passages):
    plan = engine.plan([Work(job, [passage]) for passage in passages])
    plan.found |= engine.run(plan.missing)
    return plan.take_finished(), len(plan.missing)


def test_cuts_change_no_finding_of_a_rule(wild_corrector):
    pipeline = load_pipeline(wild_corrector, protect_names=False)
    job = CorrectionJob(pipeline.with_checks("punctuation,usage,numbers,facts,structure"))
    rng = random.Random(0)
    passages = ["".join(rng.choices(SENTENCES, k=30)) for _ in range(20)]
    whole, _ = corrections(Engine(), job, passages)
    in_parts, parts = corrections(Engine(Recent(), stretches), job, passages)
    assert in_parts == whole
    assert parts > 1.5 * len(passages)
    unchecked = Engine(Recent(), lambda passage, preview: stretches(passage))
    assert corrections(unchecked, job, passages)[0] != whole
