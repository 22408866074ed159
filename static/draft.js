// The draft is all that someone has put into the form. The page only shows it.
//
//   texts    { input, output }, each a string or an attachment (see attachment.js)
//   past     the texts before each replacement, oldest first: Undo takes the last
//   future   the texts before each Undo: Redo takes the last
//
// Typing edits the texts in place, since the browser can undo that itself. Any other change is a
// replacement. A tab keeps one draft for each address, so a quick test leaves the others alone.

const DRAFT_PREFIX = "form ";
const DRAFT_KEY = DRAFT_PREFIX + location.pathname + location.search;
/** Characters that the past may take, of the 5 million or so that a tab can store. */
const MOST_PAST = 2_000_000;

export function isBlank(text) {
  return typeof text === "string" && !text.trim();
}

export class Draft {
  past = [];
  future = [];
  /** Whether the last change on this page was typing, so that Ctrl+Z is the browser's. */
  justTyped = false;
  onChange = () => {};

  /** `sent` are the texts that the page came with. */
  constructor(sent) {
    this.texts = sent;
    this.resume();
    // A link's text or a quick test is what was asked for, unless this is a reload or Back.
    const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    if (isNewVisit && !Object.values(sent).every(isBlank)) this.replace(sent);
  }

  /** Take up the tab's draft for this address, if it has one. */
  resume() {
    try {
      Object.assign(this, JSON.parse(sessionStorage.getItem(DRAFT_KEY)));
    } catch {
      // Storage is switched off, so the draft lasts only as long as the page.
    }
    this.onChange();
  }

  /** Whether it has these texts already. Here and below, they are an input, an output or both. */
  holds(texts) {
    return Object.keys(texts).every((name) => JSON.stringify(texts[name]) === JSON.stringify(this.texts[name]));
  }

  edit(texts, { typed = false } = {}) {
    this.texts = { ...this.texts, ...texts };
    this.justTyped = typed;
    storeDraft(JSON.stringify({ texts: this.texts, past: this.past, future: this.future }));
    this.onChange();
  }

  replace(texts) {
    if (!this.holds(texts)) {
      this.past.push(this.texts);
      this.future = [];
    }
    while (this.past.length > 1 && JSON.stringify(this.past).length > MOST_PAST) this.past.shift();
    this.edit(texts);
  }

  /** Take an attachment away. Its box gets back the text that it last had. */
  detach(name) {
    const before = this.past.findLast((texts) => typeof texts[name] === "string");
    this.replace({ [name]: before?.[name] ?? "" });
  }

  undo() {
    this.future.push(this.texts);
    this.edit(this.past.pop());
  }

  redo() {
    this.past.push(this.texts);
    this.edit(this.future.pop());
  }
}

function storeDraft(json) {
  try {
    sessionStorage.setItem(DRAFT_KEY, json);
  } catch (error) {
    if (error.name !== "QuotaExceededError") return;
    // The tab's storage is full, so the largest of its other drafts makes way.
    const others = Object.keys(sessionStorage).filter((key) => key.startsWith(DRAFT_PREFIX) && key !== DRAFT_KEY);
    const [largest] = others.sort((a, b) => sessionStorage[b].length - sessionStorage[a].length);
    sessionStorage.removeItem(largest ?? DRAFT_KEY);
    if (largest) storeDraft(json);
  }
}
