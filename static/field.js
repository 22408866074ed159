// How the input or the output is shown: a string in a text box, an attachment on a card.

export class Field {
  constructor(element) {
    this.name = element.dataset.field;
    this.element = element;
    this.box = element.querySelector("textarea");
    this.picker = element.querySelector("[type=file]");
    this.card = element.querySelector(".attachment");
    this.download = this.card.querySelector("a");
    this.remove = this.card.querySelector("button");
    // Or Back would put the browser's own copy over the draft. Said of the form, WebKit empties it.
    this.box.autocomplete = "off";
  }

  /** What the server put here. */
  read() {
    const source = this.card.querySelector("[type=checkbox]")?.value;
    if (!source) return this.box.value;
    const [title, start, reason] = this.#cardParts().map((part) => part.textContent);
    return { title, start, reason, source, href: this.download.href };
  }

  show(value) {
    const attached = typeof value !== "string";
    this.box.hidden = attached;
    this.card.hidden = !attached;
    const text = attached ? "" : value;
    // Assigning would move the caret, and empty the browser's own list of what to undo.
    if (this.box.value !== text) {
      this.box.value = text;
      this.box.setSelectionRange(0, 0);
      this.box.scrollTo(0, 0);
    }
    if (!attached) return;
    const [title, start, reason] = this.#cardParts();
    title.textContent = value.title;
    start.textContent = value.start;
    reason.textContent = value.reason ?? this.element.dataset.tooLarge;
    this.download.href = value.href ?? "#";
  }

  /** The card takes the focus itself: on one of its buttons, the next Enter would press that. */
  focus() {
    (this.box.hidden ? this.card : this.box).focus();
  }

  /** Put the caret in a line (from 1), after `column` characters or else at its end, and show it. */
  placeCaret(line, column) {
    const { box } = this;
    const lines = box.value.split(/[\n\x85\u2028\u2029]/);
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    // The server counts an emoji as one character, and a text box counts it as two.
    const before = [...(lines[line - 1] ?? "")].slice(0, column).join("");
    box.setSelectionRange(start + before.length, start + before.length);
    box.focus({ preventScroll: true });

    const style = getComputedStyle(box);
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `${style.fontSize} ${style.fontFamily}`;
    const left = ruler.measureText(before).width - box.clientWidth * 0.7;
    box.scrollTo(left, (line - 4) * parseFloat(style.lineHeight));
  }

  #cardParts() {
    return ["strong", "pre", "p"].map((tag) => this.card.querySelector(tag));
  }
}
