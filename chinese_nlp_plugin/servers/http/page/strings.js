// What the page says, in Chinese and in English. Each `{}` stands for the next value,
// and `{s}` for the plural's ending after the first.

import { byId } from "./dom.js";

/** @type {Record<string, string[]>} */
const STRINGS = {
  title: ["中文校对", "Chinese Proofreader"],
  otherLanguage: ["English", "中文"],
  proofread: ["校对", "Proofread"],
  entities: ["实体", "Entities"],

  text: ["正文", "Text"],
  placeholder: [
    "在这里输入或粘贴文字，或拖入文件……",
    "Type or paste Chinese text, or drop a file…",
  ],
  tryExample: ["试试示例", "Try an example"],
  privacy: [
    "文字只发给提供本页的服务器，服务器不保存。草稿留在这个浏览器里，直到你删除。",
    "Your text goes only to the server of this page, which does not store it. " +
      "Drafts stay in this browser until you delete them.",
  ],
  open: ["打开文件", "Open a file"],
  undo: ["撤销", "Undo"],
  redo: ["重做", "Redo"],
  copy: ["复制", "Copy"],
  clear: ["清空", "Clear"],
  copied: ["已复制", "Copied"],
  notCopied: ["浏览器不允许复制", "The browser did not let the page copy"],
  nothingToCopy: ["没有文字可复制", "There is nothing to copy"],
  cleared: ["已清空。原来的文字还在“草稿”里。", "Cleared. The text is still under Drafts."],
  length: ["{} 字", "{} character{s}"],

  drafts: ["草稿", "Drafts"],
  noDrafts: ["还没有草稿。", "There are no drafts yet."],
  reopen: ["找回", "Reopen"],
  emptiedDraft: ["{}（已删去，可撤销或重做）", "{} (emptied; Undo or Redo brings it back)"],
  version: ["第 {} 版：{}", "Version {}: {}"],
  sameText: ["文字相同", "the same text"],
  delete: ["删除", "Delete"],
  deleteDraft: ["删除“{}”", "Delete “{}”"],
  reallyDelete: ["永久删除“{}”？这不能撤销。", "Delete “{}” for good? This cannot be undone."],
  draftGone: ["那份草稿已被删除", "That draft has been deleted"],
  notKept: [
    "浏览器的存储已满或被禁用，关闭或刷新本页会丢失改动。请删除旧草稿，或复制、下载文字。",
    "The browser’s storage is full or switched off, so closing or reloading this page loses your " +
      "changes. Delete old drafts, or copy or download the text.",
  ],

  undid: ["已撤销：{}", "Undone: {}"],
  redid: ["已重做：{}", "Redone: {}"],
  nothingToUndo: [
    "没有可撤销的操作。以前的文字在“草稿”里。",
    "Nothing to undo. Earlier texts are under Drafts.",
  ],
  step_type: ["输入“{}”", "typing “{}”"],
  step_delete: ["删除“{}”", "deleting “{}”"],
  step_replace: ["把“{}”换成“{}”", "replacing “{}” with “{}”"],
  step_accept: ["把“{}”改为“{}”", "changing “{}” to “{}”"],
  step_acceptAll: ["采纳 {} 处", "accepting {} edit{s}"],
  step_ignore: ["忽略“{}”", "ignoring “{}”"],
  step_restore: ["显示已忽略的建议", "showing the ignored findings"],

  opening: ["正在打开“{}”……", "Opening “{}”…"],
  opened: ["已打开“{}”。", "Opened “{}”."],
  notOpened: ["没有打开“{}”：{}", "“{}” was not opened: {}"],
  note_word: [
    "每行是一段。▣ 是注释标记、公式、图片或域，↵ 是换行，它们只能在 Word 中修改。",
    "Each line is a paragraph. ▣ is a note’s mark, a formula, a picture or a field, and ↵ a line " +
      "break. Those can be changed only in Word.",
  ],
  note_unwritable: [
    "不认识这种文件的格式，所以只能检查和复制，不能下载。",
    "This format has no reader, so the text can be checked and copied, but not downloaded.",
  ],
  keepParagraphs: [
    "Word 文档不能在这里增删段落",
    "A Word file’s paragraphs cannot be split or joined here",
  ],
  notEditable: [
    "这处改动存不进文档，请在 Word 中修改",
    "The file cannot take this change here: make it in Word",
  ],
  download: ["下载", "Download"],
  acceptAndDownload: ["采纳 {} 处并下载", "Accept {} and download"],
  checkAndDownload: ["查完后采纳并下载", "Finish, accept and download"],
  downloadWaits: ["检查完就下载……", "The download will start when the check is complete…"],
  saving: ["正在生成文件……", "Making the file…"],
  saved: ["已下载。", "Downloaded."],
  notSaved: ["没有下载：{}", "Not downloaded: {}"],
  savedUnchecked: [
    "检查没有完成，文字按原样保存。",
    "The check is not complete, so the text is as it stands.",
  ],
  savedAsUtf8: [
    "原来的编码存不下这些文字，已改存为 UTF-8。",
    "Its own encoding cannot hold this text, so it is now UTF-8.",
  ],
  tracked: [
    "改动已存为修订，可在 Word 中逐条审阅。",
    "The edits are tracked changes, to review in Word.",
  ],
  untracked: [
    "有的改动不能存为修订，已写成批注。",
    "Some edits could not be tracked, and are comments.",
  ],
  fileGone: [
    "浏览器里已没有原文件，文字已存为纯文本。",
    "The browser no longer has the original file, so this is plain text.",
  ],

  loading: ["正在加载……", "Loading…"],
  checking: ["正在检查…… {}", "Checking… {}"],
  slow: ["服务器迟迟没有回应，仍在等待", "The server is slow to answer. Still waiting…"],
  ready: ["就绪", "Ready"],
  notChecked: ["没有查完：{}", "Not checked: {}"],
  willRetry: ["没有查完：{}。正在重试", "Not checked: {}. Trying again…"],
  waitsForCheck: ["检查完才能使用", "This waits until the check is complete"],
  atLine: ["{} 第 {} 行", "{} line {}"],
  atPlace: ["{}：{}", "{}: {}"],

  findings: ["建议", "Findings"],
  noText: ["稍一停笔，建议就会列在这里。", "Findings appear here when you pause."],
  noFindings: ["没有发现问题。", "Nothing found."],
  noOtherFindings: ["没有别的问题。", "Nothing else found."],
  noFindingsInPart: ["查过的部分没有问题，但没有查全。", "No findings, but not all was checked."],
  checkOff: ["未开启：{}", "Off: {}"],
  acceptAlike: ["采纳相同的 {} 处", "Accept all {} like it"],
  ignoreAlike: ["忽略相同的 {} 处", "Ignore all {} like it"],
  accept: ["采纳", "Accept"],
  acceptAll: ["全部采纳", "Accept all"],
  accepted: ["已采纳 {} 处。", "Accepted {} edit{s}."],
  stale: ["有改动，要等重新检查", "Something has changed, and must be checked again"],
  notFixable: ["这一处不能在本页自动修改。", "The page cannot make this change in the file."],
  ignore: ["忽略", "Ignore"],
  restore: ["显示已忽略的 {} 处", "Show {} ignored"],
  protect: ["保护“{}”", "Protect “{}”"],
  protected: ["以后不再改动“{}”", "“{}” is protected from now on"],
  unprotect: ["不再保护“{}”", "Stop protecting “{}”"],
  unprotected: ["已不再保护“{}”", "“{}” is no longer protected"],
  notProtected: ["未能保护“{}”：{}", "“{}” was not protected: {}"],
  notUnprotected: ["“{}”仍受保护：{}", "“{}” is still protected: {}"],
  otherWord: ["换个词……", "Another word…"],
  remove: ["（删去）", "(remove)"],
  lookAgain: ["请核对", "check this"],
  safe: ["稳妥", "Safe"],
  safeMeans: ["这类修改几乎总是对的。", "Edits of this kind are nearly always right."],
  unsafe: ["请过目", "Read first"],
  unsafeMeans: ["这类修改有时会错。", "Edits of this kind are sometimes wrong."],
  suspect: ["存疑", "Suspect"],
  suspectMeans: ["“全部采纳”不会改它。", "Accept all leaves it alone."],
  sureness: ["把握 {}", "{} sure"],
  keysInText: ["按 F8 用键盘逐条处理", "F8 goes through the findings by keyboard"],
  keysInList: [
    "↓ 下一处 · Enter 采纳 · I 忽略 · P 保护 · Esc 回正文",
    "↓ next · Enter accept · I ignore · P protect · Esc text",
  ],

  settings: ["设置", "Settings"],
  checks: ["检查项目", "Checks"],
  confidence: ["最低把握", "Least confidence"],
  findMore: ["多找错", "Find more"],
  alarmLess: ["少误报", "Fewer false alarms"],
  protectedWords: ["受保护的词", "Protected words"],
  newWord: ["要保护的词", "A word to protect"],
  addWord: ["保护", "Protect"],
  reset: ["恢复默认", "Back to the defaults"],
  nothingRuns: ["现在没有检查在运行。{}", "No check is running. {}"],

  nested: ["嵌套", "Nested"],
  downloadCsv: ["下载 CSV", "Download CSV"],
  name: ["名称", "Name"],
  type: ["类别", "Type"],
  count: ["次数", "Count"],
  noEntities: ["没有找到实体。", "No entities found."],
  entitiesHere: ["文中的名称、日期和金额会列在这里。", "Names, dates and sums appear here."],
  label_PER: ["人名", "Person"],
  label_LOC: ["地名", "Place"],
  label_ORG: ["机构", "Org."],
  label_DATE: ["日期", "Date"],
  label_TIME: ["时间", "Time"],
  label_MONEY: ["金额", "Money"],
  label_PERCENT: ["百分比", "Pct."],
  label_PHONE: ["电话", "Phone"],
  label_EMAIL: ["邮箱", "Email"],
  label_ID: ["证件号", "ID"],
  label_CASE: ["案号、文号", "Case no."],
  label_LAW: ["法规", "Law"],
};

export const EXAMPLE = `各位同事：

上周，李明和王芳代表公司去杭州参加了浙江大学举办的研讨会。会上大家讨论得很热列，也提出了不少问提。

新版本的测试以经完成,我们计划下个月在上海正式发布。如果你对方案有任何建意，请在周五之前告诉我们。

感谢大家的的支持，希望各位再接再励！下周我们去乌鲁木其。`;

let column = 0;
const graphemes = new Intl.Segmenter("zh");

/** Return the string for `key` in the page's language, or "" if there is none. */
/** @type {(key: string, ...values: (string | number)[]) => string} */
export function say(key, ...values) {
  const [first] = values;
  const next = () => (values.shift() ?? "").toLocaleString("en");
  return (STRINGS[key]?.[column] ?? "").replace(/\{s?\}/g, (slot) => {
    if (slot === "{}") return next();
    return first === 1 ? "" : "s";
  });
}

/** The length of a text as people count it, and the server does. */
/** @type {(text: string) => number} */
export const characters = (text) => text.length - (text.match(/[\udc00-\udfff]/g)?.length ?? 0);

/** Return the start of a text on one line or, with a negative length, its end. No emoji is cut. */
/** @type {(text: string, length?: number) => string} */
export function excerpt(text, length = 12) {
  const [from, to] = length < 0 ? [length, Infinity] : [0, length];
  const parts = Array.from(
    graphemes.segment(text.slice(16 * from, 16 * to)),
    (each) => each.segment,
  );
  const kept = parts.slice(from, to).join("");
  const more = kept.length < text.length ? "…" : "";
  return (from ? more + kept : kept + more).replace(/\n+/g, " ");
}

/** Add strings, such as the server's labels of checks, under keys with this prefix. */
/** @type {(strings: Record<string, string[]>, prefix?: string) => void} */
export function learn(strings, prefix = "") {
  for (const [key, versions] of Object.entries(strings)) STRINGS[prefix + key] = versions;
}

/** Put every fixed part of the page into "zh" or "en". */
/** @type {(language: string) => void} */
export function setLanguage(language) {
  column = language === "zh" ? 0 : 1;
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  document.title = say("title");
  for (const node of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-say]")
  )) {
    const [key, property = "textContent"] = `${node.dataset.say}`.split(" ");
    Object.assign(node, { [property]: say(key) });
  }
  byId("text").placeholder = say("placeholder");
  byId("new-word").placeholder = say("newWord");
}
