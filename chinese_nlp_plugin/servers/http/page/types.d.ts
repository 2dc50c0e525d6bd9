// The page's types, for `tsc --checkJs`. The browser never loads this file.
// Every offset counts UTF-16 units.

type Span = { start: number; end: number };

/** In a list, changes are in order, and their offsets are those of the text before any of them. */
type Change = { start: number; removed: string; inserted: string };

/** One thing that Undo takes back. */
type Step = {
  /** The arguments of `say` that name it. Typing has none. */
  label?: [string, ...(string | number)[]];
  changes?: Change[];
  /** The spans that it ignores, in the text after it. */
  ignores?: Span[];
  /** The spans that are no longer ignored, in the text before it. */
  releases?: Span[];
};

type Draft = {
  version: number;
  id: string;
  /** The time of its last change. */
  changed: number;
  text: string;
  /** The bytes are stored apart, by this id. An earlier release's file lacks `gaps`. */
  file: { id: string; name: string; kind?: FileKind; gaps?: Cause[] } | null;
  /** The ranges `[start, end]` within which the file can take changes. Null is everywhere. */
  editable: number[][] | null;
  /** The spans whose findings are ignored. */
  ignored: Span[];
  /** What Undo takes back, the next last. */
  history: Step[];
  /** What Redo makes again, the next last. */
  undone: Step[];
};

type FileKind = "text" | "word" | "unwritable";

/** `data` is in base64. */
type StoredFile = { id: string; name: string; data: string };

/** What release 2 stored. It knew an ignored finding by its words and those on either side. */
type OldRecord = {
  text: string;
  fileId: string | null;
  ignored?: { before: string; original: string; after: string }[];
  checks?: string[];
} & Partial<Preferences>;

type Preferences = {
  language: string;
  view: "proofread" | "entities";
  nested: boolean;
  /** The checks that are on or off whatever the server's config says. */
  switches: Record<string, boolean>;
  /** Null leaves the choice to the server. */
  minConfidence: number | null;
};

/** Why a request failed, or some text was not checked. `cause` is the server's own English. */
type Cause = {
  code: string;
  cause?: string;
  file?: string;
  line?: number;
  value?: string | number;
};

/** The answer of `page/settings`. `stamp` changes whenever what the server runs does. */
type Served = {
  stamp: string;
  checks: string[];
  available_checks: string[];
  known_checks: string[];
  ignored_rules: string[];
  min_confidence: number;
  words: string[];
  labels: Record<string, string[]>;
  max_characters: number;
  max_file_bytes: number;
  suffixes: string[];
};

/** The answer of `page/open`. */
type Opened = { text: string; kind: FileKind; editable: number[][] | null; gaps: Cause[] };

/** A line of a streamed answer. Its spans replace those in the ranges that it has `covered`. */
type Progress<T> = {
  progress: number;
  spans: T[];
  covered: number[][];
  gaps: Cause[];
  stamp?: string;
};

/** `id` stays the same from one check to the next. */
type Found = Span & { id: number; stale?: boolean };

type Entity = Found & { text: string; label: string };

type Finding = Found & {
  /** The prose that is wrong, the prose around it, and the proposals for it, the best first. */
  original: string;
  before: string;
  after: string;
  proposals: string[];
  /** The first proposals as the source must hold them, as far as they can be written. */
  replacements: string[];
  check: string | null;
  rule: string;
  kind: string;
  reason: string;
  confidence: number;
  suspect: boolean;
  safe: boolean;
  /** Whether it stays valid when a finding in another sentence is accepted. */
  local: boolean;
  /** What to protect in order to be rid of it. */
  word: string | null;
};

/** A finding with the changes that its replacements ask for, as far as the file can take them. */
type Shown = Finding & { changes: Change[] };

type Mark = Span & { className: string; label?: string; hue?: number };

/** `action` names a function of review.js. */
type CardButton = { action: string; label: string; rank?: number; isOff?: boolean };

/** How the page's modules hear of one another: each event, with what its listeners get. */
type Events = {
  /** Another draft is on the page. */
  draft: [];
  /** The draft has changed. */
  step: [step: Step];
  /** A step was taken back or made again. */
  undone: [place: Span];
  /** An input method has started, gone on or finished. */
  composing: [];
  /** Something that bears on the check has changed, in this tab or another. */
  settings: [];
  /** The server has protected a word. */
  protected: [word: string];
  /** A check has gone further, or failed. */
  checked: [];
  /** The browser has stored something for this tab, or failed to. */
  stored: [];
  /** Another tab, or Delete, has written or removed a key of the storage. */
  replaced: [key: string];
};

/** The elements of index.html that are more than an HTMLElement, by id. */
type Elements = {
  text: HTMLTextAreaElement;
  counts: HTMLTableElement;
} & Record<"picker" | "nested" | "confidence" | "new-word", HTMLInputElement>;

/** Every event that the page listens to has an element as its target. */
interface EventTarget extends Pick<HTMLElement, "closest"> {}
