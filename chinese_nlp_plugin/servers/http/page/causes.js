// Why something failed, in the page's language. The server's messages are those of the command
// line, which are in English and have the form `file:line: cause`.

import { preferences } from "./preferences.js";
import { Failure } from "./server.js";
import { say } from "./strings.js";

const PLACE = /^(.+?)(?::(\d+))?: (.+)$/s;

// A pattern, its Chinese, and its English if the server's own would mislead here.
const CAUSES = [
  [
    /(?:the text has|^the limit is).*?([\d,]+)$/,
    "最多检查 $1 字",
    "at most $1 characters can be checked",
  ],
  [/has a password, or is an old/, "文件有密码，或是旧的 .doc 格式，请另存为不带密码的 .docx"],
  [/has a password/, "文件有密码，请去掉密码再保存"],
  [/Strict Open XML/, "这是 Strict Open XML 格式，请另存为“Word 文档”"],
  [/not a readable \.docx/, "文件已损坏，或不是 Word 文档"],
  [/(\.\w+) files cannot be read; save it as (\.\w+)/, "不能读取 $1 文件，请另存为 $2"],
  [/comments that Word allows/, "批注超过 Word 的上限，请分成几份检查"],
  [/than the limit of ([\d,]+ MiB)/, "文件太大，上限是 $1"],
  [/than the limit of/, "文件太大，超过了上限"],
  [
    /have no reader/,
    "不认识这种文件的格式，改动可能破坏它",
    "this format has no reader, so an edit might break it",
  ],
  [/binary file/, "这不是文本文件"],
  [
    /(?:seems to be|could be) .*--encoding/,
    "无法确定是哪种中文编码，请另存为 UTF-8",
    "its encoding is unclear or not Chinese; save it as UTF-8",
  ],
  [
    /byte (0x\w+) is not valid ([\w-]+)/,
    "字节 $1 不是有效的 $2，请另存为 UTF-8",
    "byte $1 is not valid $2; save it as UTF-8",
  ],
  [/only its comments are read/, "不是有效的 YAML，只检查其中的注释"],
  [/not valid (JSON Lines|JSON|YAML|PO|ASS)/, "不是有效的 $1"],
  [/quotes of this row/, "这一行的引号不对，或单元格太长"],
  [/braces or maths are not balanced/, "花括号或公式没有配对"],
  [/nested too deeply|too deep/, "嵌套太深"],
  [/never closed|left open/, "有括号、标签、字符串或注释没有闭合"],
  [/it is in Japanese/, "内容是日文，没有检查", "not read: it is in Japanese"],
  [/('[^']+') is not a switch/, "$1 不是开关，请用 'chinese-nlp: off' 和 'chinese-nlp: on'"],
  [/has no 'chinese-nlp: on'/, "'chinese-nlp: off' 之后没有 'chinese-nlp: on'，后文都没有检查"],
  [/a word must be one line of 1 to (\d+)/, "词只能占一行，长 1 到 $1 字"],
  [/word list is full: it holds ([\d,]+)/, "词表已满，最多 $1 个词"],
  [/unknown (?:key|check|rule) ('[^']*')/, "不认识 $1"],
  [/the check (\w+) needs a model/, "现在的模型不能做 $1 这项检查"],
  [/ in '.*'(?:; TOML wants.*)?$/, "TOML 语法有误：标点要用半角，中文要放在半角引号里"],
  [/^([\w-]+): expected /, "$1 的值不对"],
  [/[Pp]ermission denied|[Rr]ead-only/, "没有读写权限"],
  [/[Nn]o space left/, "磁盘已满"],
  [/[Nn]o such file/, "找不到文件"],
  [/internal error/, "服务器内部出错"],
];

/** One of the server's messages. A cause that is not listed is kept, rather than lost. */
export function translate(message) {
  const isChinese = preferences.language === "zh";
  const [, file, line, cause = message] = message.match(PLACE) ?? [];
  const [pattern, chinese, english] = CAUSES.find(([each]) => each.test(cause)) ?? [];
  const filled = (text) => text.replace(/\$(\d)/g, (_, group) => cause.match(pattern)[group]);
  if (!isChinese) return english ? message.replace(cause, () => filled(english)) : message;
  const place = file ? `${file}${line ? ` 第 ${line} 行` : ""}：` : "";
  return place + (chinese ? filled(chinese) : `出错了（${cause}）`);
}

/** The cause of a request's failure. Any other error is a fault of the page, and is thrown on. */
export function explain(failure) {
  if (!(failure instanceof Failure)) throw failure;
  return say(`cause_${failure.state}`) ?? translate(failure.message);
}
