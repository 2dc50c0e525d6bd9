import random

import pytest

from chinese_nlp_plugin.proofreading.checks.punctuation import check
from chinese_nlp_plugin.proofreading.contract import Subject
from chinese_nlp_plugin.text.reading import read


def findings(text):
    return list(check.find(Subject(read(text))))


def mended(text, least=0.8):
    result = read(text).written
    for finding in reversed(findings(text)):
        if finding.confidence >= least:
            result = result[: finding.start] + finding.replacements[0] + result[finding.end :]
    return result


HALF_WIDTH = {
    "风停了,船可以开了。": "风停了，船可以开了。",
    "风停了, 船可以开了.": "风停了，船可以开了。",
    "風停了,船可以開了嗎?": "風停了，船可以開了嗎？",
    "雨下得很大,我们只好留在家里": "雨下得很大，我们只好留在家里",
    "注意:门已上锁;钥匙在前台!": "注意：门已上锁；钥匙在前台！",
    "他问:“几点了?”": "他问：“几点了？”",
    '他说:"走吧."': "他说：“走吧。”",
    "原因很简单:船坏了。": "原因很简单：船坏了。",
    "首先,打开舱门,再放下跳板。": "首先，打开舱门，再放下跳板。",
    "2019年,渡口停用了。": "2019年，渡口停用了。",
    "下雨了,快回家": "下雨了，快回家",
    "先运行\ufffc,再重启。": "先运行\ufffc，再重启。",
    "真的吗?!我不信。": "真的吗？！我不信。",
    "车到了.我们上去吧。": "车到了。我们上去吧。",
    "产量增长了5%,成本没有变。": "产量增长了5%，成本没有变。",
    "到场的有十人,3人请假。": "到场的有十人，3人请假。",
    "她读完《边城》,又借了一本。": "她读完《边城》，又借了一本。",
    "运费(含保险)另算。": "运费（含保险）另算。",
    "他付了运费(含保险,但是不含税),就走了。": "他付了运费（含保险，但是不含税），就走了。",
    '大家叫他"老黄牛"。': "大家叫他“老黄牛”。",
    '大家都叫他"老黃牛"。': "大家都叫他「老黃牛」。",
}
DOUBLED = {
    "天黑了，，路灯亮了。。": "天黑了，路灯亮了。",
    "天黑了,,路灯亮了。": "天黑了，路灯亮了。",
    "天黑了，,路灯亮了.。": "天黑了，路灯亮了。",
    "天黑了..路灯亮了。": "天黑了。路灯亮了。",
    "材料如下：：纸、、笔；。": "材料如下：纸、笔。",
    "你来不来？。": "你来不来？",
    "一共来了30，，其中一半是学生。": "一共来了30，其中一半是学生。",
    "我也说不清。。。": "我也说不清……",
    "他说：“好。”。": "他说：“好。”",
    "她在读《《边城》。": "她在读《边城》。",
    "运费（含保险））另算。": "运费（含保险）另算。",
    "大家叫他“老黄牛””。": "大家叫他“老黄牛”。",
}
UNPAIRED = {
    "她正在读《边城。": "她正在读《边城》。",
    "她借了《边城、《围城》。": "她借了《边城》、《围城》。",
    "运费另算（含保险。": "运费另算（含保险）。",
    "运费另算(含保险。": "运费另算（含保险）。",
    "運費另算（含保險。": "運費另算（含保險）。",
    "大家叫他“老黄牛。": "大家叫他“老黄牛”。",
    "大家都叫他「老黃牛。": "大家都叫他「老黃牛」。",
    "运费(含保险）另算。": "运费（含保险）另算。",
    "结果见下（表 1)。": "结果见下（表 1）。",
    "它由处理器（CPU)控制。": "它由处理器（CPU）控制。",
    "大家叫他“老黄牛“。": "大家叫他“老黄牛”。",
    "大家叫他”老黄牛“是有原因的。": "大家叫他“老黄牛”是有原因的。",
    "他说：”走吧。”": "他说：“走吧。”",
    '大家叫他“老黄牛"。': "大家叫他“老黄牛”。",
    "“几点了？“他问。": "“几点了？”他问。",
    "大家都叫他」老黃牛「是有原因的。": "大家都叫他「老黃牛」是有原因的。",
    "大家都叫他「老黃牛”。": "大家都叫他「老黃牛」。",
    "她正在读《边城>。": "她正在读《边城》。",
    "【通知]明天停水。": "【通知】明天停水。",
}


@pytest.mark.parametrize(("text", "expected"), (HALF_WIDTH | DOUBLED | UNPAIRED).items())
def test_a_plain_error_is_mended(text, expected):
    assert mended(text) == expected
    assert not any(finding.rule.edits for finding in findings(expected))


@pytest.mark.parametrize(
    "text",
    [
        "《边城是沈从文写的。",
        "她读的《边城是一部小说。",
        "你读过《边城》和《围城？",
        "运费（含保险，要另外计算。",
        "她正在读边城》。",
        "运费含保险）另算。",
        "老黄牛”这个外号很合适。",
        "作者是马克.吐温。",
    ],
)
def test_an_error_with_no_plain_cure_is_a_suspect(text):
    (finding,) = findings(text)
    assert 0.3 <= finding.confidence < 0.5


@pytest.mark.parametrize(
    "text",
    [
        "总价是1,234.50元，10:30发货，比分3:2，版本是v2.1.0。",
        "配比为水:米=2:1，男女之比为1:1。",
        "文件叫报告.docx，放在C:盘，用.NET、.gitignore和Yahoo!搜索。",
        "苹果、梨等etc.，都可以；5!等于120。",
        '调用print("你好,世界")即可。',
        "运行`甲,乙;丙`，或写成$f(x,y)$和&nbsp;空格。",
        '{"姓名":"张三","城市":"北京"}',
        '提示 = "你好,世界"',
        "姓名,年龄,城市",
        "1001,北京市海淀区中关村大街,已经发货",
        "title: 使用说明",
        "SELECT 姓名,年龄 FROM 学生;",
        "见[说明](docs/说明.md)和![图片](图.png)。",
        "各项用逗号,分隔，以“;”结束，左括号（不能省。",
        "模式里有两种通配符，其中?代表任意一个字。",
        "多个值要用,分隔，每行以;结尾。",
        "在网址后面追加?page=3，再输入:q退出。",
        "下面介绍?.运算符，也可以加上后缀!，表示非空。",
        "试剂是三(羟甲基)氨基甲烷和聚(乳酸)。",
        "“那年我们住在山里，日子很慢。“后来才搬到城里。",
        "凭据写成“用户名:密码”就行。",
        "又下雨了(￣口￣)，真倒霉。",
        "周立.渡口的变迁.《航运史研究》.2016.",
        "可用的符号有：，。！",
        "The words 你好, 谢谢 and 再见 are common (and short).",
        "他说：“Hello, world! How are you?”",
        "1) 开门；2) 开灯；a）坐下。",
        "步骤（包括：1）开门；2）开灯）很简单。",
        "见（图 1）和（图 2）所示，以及第(三)项和乡(镇)政府。",
        "一.概述",
        "取值在[0,1)或(0, 1]之间。",
        "今天真开心:) 明天见:-(",
        "好累啊_(:з」∠)_ 算了(^_^)，晚安（>_<)。",
        "他说：“路还很长。",
        "“路还很长。\n“我们慢慢走。”",
        "他说“路还很长，我们慢慢走。",
        "我们慢慢走。”他说，“不急。",
        "我们慢慢走”。",
        "他說：「路還很長。",
        "他说：“这叫“慢工”。”",
        "运费另算（含保",
        "牛”，也叫他“老",
        "他的书叫 Tom’s Diary，屏幕有27”，参加过’98展会。",
        "太好了！！真的吗？？是你？！等等……。——对。",
        "请选择打开...再确认。",
        "",
    ],
)
def test_what_is_right_or_not_prose_is_left_alone(text):
    assert findings(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "赵六,青岛,这家店的菜很好吃。",
        "差评,送得太慢了，菜都凉了。",
        "不锈钢保温杯,用了一年，还是很好。",
        "已退款,钱已经回到账户了。",
        "7;这家店的菜很好吃。;青岛",
        "这家店的菜很好吃,4",
        "你住在哪里？,我住在青岛。",
        "2021-03-04,这家店的菜很好吃。",
        "店名,评语\n老赵的店,这家店的菜很好吃。\n我的店,我很喜欢。",
        "下面是顾客的留言\n赵六,这家店的菜很好吃。",
        "简介: 这是一家老店。",
        "簡介:這是一家老店。",
        "店名:老赵饭馆\n简介:这是一家老店。",
        '店名: "老赵饭馆",',
        "分类: 美食探店, 旅行见闻, 我的周末日记",
        "关键词：航线规划;船舶调度;港口管理。",
        "关键词：渡口;航运管理;水上交通。",
        "关于我们,联系我们,加入我们",
        '"再见","下次再来吧。"',
        "如果(库存不足){",
        "买家->>卖家: 提交订单，等待发货。",
        "Comment: 0,0:01:00.00,0:01:02.00,字幕,船长,0,0,0,,风停了，可以开船了吗？",
        "[3] 周立. 航运史[M]. 青岛: 海洋出版社, 1999.",
        "周立.渡口的变迁[EB/OL].见第三章。",
        "周立. 航运史. 青岛: 海洋出版社.",
        "船开了:ship:大家快上来。",
        "船开了:鼓掌:大家快上来。",
        "请打开航线图(修订稿).pdf，再核对一遍。",
        "这个说法见于[@zhou1999, 第二节]，可以参考。",
        "其中\\(运价(里程,重量)\\)是已知的。",
        "(图片来源:本报)",
    ],
)
def test_an_ascii_mark_outside_a_sentence_is_never_an_edit(text):
    assert all(finding.only_suspect for finding in findings(text))


def test_a_line_that_may_be_a_sentence_gets_suspects():
    assert [finding.replacements for finding in findings("赵六,你来了。")] == [("，",)]


def test_a_value_is_mended_without_its_key():
    assert mended("备注:风停了,船可以开了。") == "备注:风停了，船可以开了。"


def test_a_wrapped_sentence_is_weighed_whole():
    text = "风停了以后,我们大家一起把沉重的行李搬到\n船上去了。"
    assert mended(text) == text.replace(",", "，").replace("\n", "")


def test_rows_of_any_cells_keep_their_delimiters():
    rng = random.Random(0)
    labels = ["12", "A7", "赵六", "青岛", "差评", "保温杯", "2021-03-04"]
    texts = ["这家店的菜很好吃。", "送得太慢了，菜都凉了", "还会再来吗？", ""]
    for _ in range(300):
        cells = [rng.choice(labels), *rng.choices(labels + texts, k=rng.randint(1, 4))]
        row = rng.choice([",", ", ", ";"]).join(cells)
        assert mended(row) == row


def test_the_ends_of_a_pair_stand_or_fall_together():
    opener, closer = findings("运费(含保险)另算。")
    assert opener.group == closer.group is not None


def test_on_any_text_findings_keep_apart_and_change_only_marks():
    rng = random.Random(0)
    pieces = [
        *'，。、；：？！,.;:?!（）()《》“”‘’「」"[]<> \n\ufffc',
        "a",
        "1",
        *["天气", "很好"] * 6,
    ]
    total = 0
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=rng.randrange(14)))
        written, done = read(text).written, 0
        for finding in findings(text):
            assert done <= finding.start <= finding.end <= len(written), text
            assert finding.replacements[0] != written[finding.start : finding.end], text
            done, total = finding.end, total + 1
        assert [*filter(str.isalnum, mended(text, 0))] == [*filter(str.isalnum, text)]
    assert total > 1000
