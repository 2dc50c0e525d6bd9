// What the page says, in Chinese and in English. `{}` stands for a value.

const STRINGS = {
  title: ["中文校对", "Chinese Proofreader"],
  otherLanguage: ["English", "中文"],
  proofread: ["校对", "Proofread"],
  entities: ["实体", "Entities"],

  text: ["正文", "Text"],
  placeholder: ["在这里输入或粘贴文字，或拖入文件……", "Type or paste Chinese text, or drop a file…"],
  tryExample: ["试试示例", "Try an example"],
  privacy: [
    "文字只发给提供本页的服务器，服务器不保存。草稿留在这个浏览器里。",
    "Your text goes only to the server of this page, which does not store it. " +
      "The draft stays in this browser.",
  ],
  open: ["打开文件", "Open a file"],
  undo: ["撤销", "Undo"],
  copy: ["复制", "Copy"],
  clear: ["清空", "Clear"],
  copied: ["已复制", "Copied"],
  replaceDraft: ["打开“{}”会替换现在的文字。继续吗？", "Opening “{}” replaces the present text. Go on?"],
  closeFile: ["关闭“{}”？没有下载的改动会丢失。", "Close “{}”? Changes that you have not downloaded are lost."],
  download: ["下载", "Download"],
  acceptAndDownload: ["采纳 {} 处并下载", "Accept {} and download"],
  tracked: ["改动已存为修订，可在 Word 中逐条审阅", "The edits are tracked changes, to review in Word"],
  keepParagraphs: ["Word 文档不能在这里增删段落", "A Word file's paragraphs cannot be split or joined here"],
  fileTooLarge: ["文件不能超过 {} MB", "A file may be at most {} MB"],
  notKept: ["浏览器存不下草稿，刷新后会丢失", "The browser cannot keep the draft: a reload will lose it"],
  length: ["{} 字", "{} characters"],

  loading: ["正在加载……", "Loading…"],
  checking: ["正在检查…… {}", "Checking… {}"],
  ready: ["就绪", "Ready"],
  busy: ["服务器正忙，稍后自动重试", "The server is busy. Trying again…"],
  offline: ["连不上服务器，正在重试", "Cut off from the server. Trying again…"],
  tooLong: ["最多检查 {} 字", "At most {} characters can be checked"],
  refused: ["未能完成：{}", "Not done: {}"],

  findings: ["建议", "Findings"],
  noText: ["稍一停笔，建议就会列在这里。", "Findings appear here when you pause."],
  noFindings: ["没有发现问题。", "Nothing found."],
  accept: ["采纳", "Accept"],
  acceptAll: ["全部采纳", "Accept all"],
  accepted: ["已采纳 {} 处", "Accepted {}"],
  ignore: ["忽略", "Ignore"],
  restore: ["显示已忽略的 {} 处", "Show {} ignored"],
  protect: ["保护“{}”", "Protect “{}”"],
  protected: ["以后不再改动“{}”", "“{}” is protected from now on"],
  unprotect: ["不再保护“{}”", "Stop protecting “{}”"],
  remove: ["（删去）", "(remove)"],
  lookAgain: ["请核对", "check this"],
  suspect: ["存疑", "Suspect"],
  sureness: ["把握 {}", "{} sure"],
  keys: [
    "F8 下一处 · Enter 采纳 · I 忽略 · P 保护 · Esc 回正文",
    "F8 next · Enter accept · I ignore · P protect · Esc text",
  ],

  settings: ["设置", "Settings"],
  checks: ["检查项目", "Checks"],
  confidence: ["最低把握", "Least confidence"],
  findMore: ["多找错", "Find more"],
  alarmLess: ["少误报", "Fewer false alarms"],
  protectedWords: ["受保护的词", "Protected words"],
  noWords: ["还没有", "None yet"],

  nested: ["嵌套", "Nested"],
  downloadCsv: ["下载 CSV", "Download CSV"],
  name: ["名称", "Name"],
  type: ["类别", "Type"],
  count: ["次数", "Count"],
  noEntities: ["没有找到实体。", "No entities found."],
  entitiesHere: ["文中的人名、地名和机构名会列在这里。", "People, places and organisations appear here."],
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
export function say(key, value) {
  return STRINGS[key]?.[column].replace("{}", () => value);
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
  for (const node of document.querySelectorAll("[data-label]:not(mark)")) {
    node.ariaLabel = say(node.dataset.label);
  }
}
