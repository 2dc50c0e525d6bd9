// Why something failed or was not read, in the page's language. The server names each cause by a
// code, and gives its own English, which is used where this table has none.

import { preferences } from "./preferences.js";
import { Failure } from "./server.js";
import { learn, say } from "./strings.js";

const CAUSES = {
  offline: ["连不上服务器", "the server cannot be reached"],
  busy: ["服务器正忙", "the server is busy"],
  silent: ["服务器没有回应", "the server does not answer"],
  broken: ["服务器内部出错", "the server has failed"],
  refused: ["服务器拒绝了请求", "the server refused the request"],
  changed: ["等待期间文字有改动", "the text changed in the meantime"],
  unknown: ["文件里可能有未读的文字", "the file may have text that was not read"],
  "too-long": ["最多检查 {} 字", "at most {} characters can be checked"],

  empty: ["里面没有文字", "it has no text"],
  unreadable: ["读不了这个文件", "the file cannot be read"],
  "file-system": ["读写不了这个文件，可能没有权限，或磁盘已满"],
  "command-only": ["本页不能显示这种格式，请用 chinese-nlp proofread"],
  "too-many-bytes": ["文件不能超过 {} MB", "a file may be at most {} MB"],
  "too-large": ["文件太大，请分成几份"],
  binary: ["这不是文本文件"],
  encoding: ["认不出编码，请另存为 UTF-8", "its encoding is unclear; save it as UTF-8"],
  locked: ["文件有密码，或是旧的格式，请另存一份不带密码的"],
  damaged: ["文件已损坏，或内容与扩展名不符"],
  "no-reader": ["不能读取这种格式，请另存为 .docx 或纯文本"],
  malformed: ["不符合这种格式的语法"],
  "too-deep": ["嵌套太深"],
  unclosed: ["有括号、标签、代码块或注释没有闭合，后文可能没有检查"],
  markup: ["改动会破坏文件的标记"],
  japanese: ["内容不是中文，没有检查", "not read: it is not in Chinese"],
  "unknown-switch": ["这不是开关，请用 chinese-nlp: off 和 chinese-nlp: on"],
  "unclosed-off": ["chinese-nlp: off 之后没有 chinese-nlp: on，后文都没有检查"],

  "toml-syntax": ["TOML 语法有误"],
  "unknown-setting": ["不认识这项设置"],
  "bad-setting": ["这项设置的值不对"],
  "unknown-check": ["不认识这项检查或规则"],
  "needs-model": ["现在的模型不能做这项检查"],
  "bad-word": ["词只能占一行，最多 100 字"],
  "word-list-full": ["词表已满"],
};
learn(CAUSES, "cause_");

/** Word a cause, after its place. One with an unknown code keeps the server's English. */
/** @type {(cause: Cause) => string} */
export function describe({ code, cause, file, line, value = "" }) {
  const place = line ? say("atLine", file ?? "", line).trim() : file;
  const fallback = preferences.language === "zh" ? `出错了（${cause}）` : `${cause}`;
  const words = say(`cause_${code}`, value) || fallback;
  return place ? say("atPlace", place, words) : words;
}

/** Word the failure of a request. Any other error is a fault of the page, and is thrown on. */
/** @type {(failure: unknown) => string} */
export function explain(failure) {
  if (!(failure instanceof Failure)) throw failure;
  return describe(failure.why);
}
