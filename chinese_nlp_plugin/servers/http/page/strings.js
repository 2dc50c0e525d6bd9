// What the page says, in Chinese and in English. Each `{}` stands for the next value,
// and `{s}` for the plural's ending after the first.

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
  emptiedDraft: ["（文字已删，可撤销）", "(Emptied; Undo brings it back)"],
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
  nothingToUndo: ["没有可撤销的操作", "There is nothing to undo"],
  step_type: ["输入“{}”", "typing “{}”"],
  step_delete: ["删除“{}”", "deleting “{}”"],
  step_replace: ["把“{}”换成“{}”", "replacing “{}” with “{}”"],
  step_accept: ["把“{}”改为“{}”", "changing “{}” to “{}”"],
  step_acceptAll: ["采纳 {} 处", "accepting {} edit{s}"],
  step_ignore: ["忽略“{}”", "ignoring “{}”"],
  step_restore: ["显示已忽略的建议", "showing the ignored findings"],
  step_addWord: ["保护“{}”", "protecting “{}”"],
  step_deleteWord: ["不再保护“{}”", "no longer protecting “{}”"],
  step_clear: ["清空", "clearing the text"],
  step_open: ["打开“{}”", "opening “{}”"],

  opening: ["正在打开“{}”……", "Opening “{}”…"],
  opened: ["已打开“{}”。", "Opened “{}”."],
  notOpened: ["没有打开“{}”：{}", "“{}” was not opened: {}"],
  emptyFile: ["里面没有文字", "it has no text"],
  fileTooLarge: ["文件不能超过 {} MB", "a file may be at most {} MB"],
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
  cause_offline: ["连不上服务器", "the server cannot be reached"],
  cause_busy: ["服务器正忙", "the server is busy"],
  cause_silent: ["服务器没有回应", "the server does not answer"],
  cause_unreadable: ["浏览器读不了这个文件", "the browser cannot read it"],
  cause_changed: ["等待期间文字有改动", "the text changed in the meantime"],

  findings: ["建议", "Findings"],
  noText: ["稍一停笔，建议就会列在这里。", "Findings appear here when you pause."],
  noFindings: ["没有发现问题。", "Nothing found."],
  accept: ["采纳", "Accept"],
  acceptAll: ["全部采纳", "Accept all"],
  accepted: ["已采纳 {} 处。", "Accepted {} edit{s}."],
  stale: ["这句话改过了，要等重新检查", "This sentence has changed, and must be checked again"],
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
  suspect: ["存疑", "Suspect"],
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
  entitiesHere: [
    "文中的人名、地名和机构名会列在这里。",
    "People, places and organisations appear here.",
  ],
  label_PER: ["人名", "Person"],
  label_LOC: ["地名", "Place"],
  label_ORG: ["机构", "Org."],
};

export const EXAMPLE = `各位同事：

上周，李明和王芳代表公司去杭州参加了浙江大学举办的研讨会。会上大家讨论得很热列，也提出了不少问提。

新版本的测试以经完成,我们计划下个月在上海正式发布。如果你对方案有任何建意，请在周五之前告诉我们。

感谢大家的的支持，希望各位再接再励！下周我们去乌鲁木其。`;

let column = 0;

/** The string for `key` in the page's language, or undefined if there is none. */
export function say(key, ...values) {
  const [first] = values;
  const next = () => (values.shift() ?? "").toLocaleString("en");
  return STRINGS[key]?.[column].replace(/\{s?\}/g, (slot) => {
    if (slot === "{}") return next();
    return first === 1 ? "" : "s";
  });
}

/** The length of a text as people count it, and the server does. */
export const characters = (text) => text.length - (text.match(/[\udc00-\udfff]/g)?.length ?? 0);

/** The start of a text, on one line. */
export function excerpt(text, length = 12) {
  const parts = Array.from(new Intl.Segmenter("zh").segment(text.slice(0, 16 * length)));
  const start = parts
    .slice(0, length)
    .map(({ segment }) => segment)
    .join("");
  return start.replace(/\n+/g, " ") + (start.length < text.length ? "…" : "");
}

/** Take in the server's labels of checks and of kinds of finding. */
export function learn(labels) {
  Object.assign(STRINGS, labels);
}

/** Put every fixed part of the page into "zh" or "en". */
export function setLanguage(language) {
  column = language === "zh" ? 0 : 1;
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  document.title = say("title");
  for (const node of document.querySelectorAll("[data-say]")) {
    node.textContent = say(node.dataset.say);
  }
  for (const node of document.querySelectorAll("[data-placeholder]")) {
    node.placeholder = say(node.dataset.placeholder);
  }
  for (const node of document.querySelectorAll("[data-label]:not(mark)")) {
    node.ariaLabel = say(node.dataset.label);
  }
}
