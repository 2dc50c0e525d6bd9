import pytest

from chinese_nlp_plugin.proofreading.selection.untouchable import untouchable


@pytest.mark.parametrize(
    ("text", "open_to_edits"),
    [
        ("请看https://例子.中国/文章?题=一，再说", "请看https，再说"),
        ("见 www.example.com/新闻 和", "见  和"),
        ("写给：张三@公司.cn。", "写给：。"),
        ("写给zhang@example.com就好", "写给就好"),
        ("你好。東京へ行きます。再见", "你好。再见"),
        ("他说「今日は晴れ」就走了", "他说就走了"),
        ("我们去奈雪の茶喝东西", "我们去奈喝东西"),
        ("好的ヽ(^_^)ノ，明天见", "好的ヽ，明天见"),
        ("目的地へ行きます。本日は晴天", ""),
        ("icons/帐户头像.svg", ""),
        ("见 手册/第一章/index.html 一节", "见  一节"),
        ("把 合同(草稿)_v2.PDF 发来", "把  发来"),
        (r"存到 C:\用户\桌面，再看 ~/下载 和 资料\图片", "存到 ，再看  和 "),
        ("日志在/var/日志/旧的，可以删", "日志在，可以删"),
        ("我们修改config.json和.NET的输入/输出，每次5mg/千克", None),
        ("TCP/IP协议用Node.js实现，版本1.x也行", None),
        ("用 ^帐号$ 或 (帐户|帐目) 或 帐单.* 匹配", "用  或  或  匹配"),
        ("加上?lang=zh，再按:q!退出", "加上zh，再按退出"),
        ('字段":method"必填', "字段必填"),
        ("好吧;-P，随你(>_>)", "好吧，随你"),
        ("不理你了(｀へ´)哼", "不理你了哼"),
        ("例如:python，你去吗?Yes", None),
        ("他（以经　已经）走了（坐车、步行）", "他（）走了（坐车、步行）"),
        ("@小王 你好", "@小王 你好"),
    ],
)
def test_what_is_not_chinese_prose_is_untouchable(text, open_to_edits):
    locked = {index for start, end in untouchable(text) for index in range(start, end)}
    assert "".join(c for index, c in enumerate(text) if index not in locked) == (
        text if open_to_edits is None else open_to_edits
    )
