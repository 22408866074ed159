// The input or the output: a text box, and a file that takes its place when there is one.
// A large paste becomes such a file, since a text box with megabytes in it freezes the tab.

function formatSize(bytes) {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 999500 ? `${Math.round(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export class Field {
  constructor(element, largest) {
    this.name = element.dataset.field;
    this.element = element;
    this.largest = largest;
    this.box = element.querySelector("textarea");
    this.picker = element.querySelector("[type=file]");
    this.card = element.querySelector("[data-attachment]");

    // Choosing the same file again, after it has changed, counts as cancelling.
    for (const type of ["change", "cancel"]) this.picker.addEventListener(type, () => this.attach(this.file));
    this.card.querySelector("[data-remove]").addEventListener("click", () => {
      this.attach(null);
      this.box.focus();
    });
    element.addEventListener("paste", (event) => {
      const [file] = event.clipboardData.files;
      const text = event.clipboardData.getData("text/plain");
      if (text ? text.length <= largest && !this.file : !file) return;
      event.preventDefault();
      if (!text) return this.attach(file);
      const { value, selectionStart, selectionEnd } = this.box;
      this.set(this.file ? text : value.slice(0, selectionStart) + text + value.slice(selectionEnd));
    });
    // A browser that returns to the page puts a chosen file back without saying so.
    addEventListener("pageshow", () => this.file && this.attach(this.file));
  }

  get file() {
    return this.picker.files[0];
  }

  set(text, name = "Pasted text") {
    const large = text.length > this.largest;
    this.attach(large ? new File([text], name) : null);
    if (!large) this.box.value = text;
    (large ? this.card.querySelector("button") : this.box).focus();
  }

  attach(file) {
    const transfer = new DataTransfer();
    if (file) transfer.items.add(file);
    this.picker.files = transfer.files;
    this.box.hidden = Boolean(file);
    this.card.hidden = !file;
    if (!file) return;
    this.card.querySelector("strong").textContent = `${file.name} (${formatSize(file.size)})`;
    // Unlike file.text(), a FileReader honours a UTF-16 mark.
    const reader = new FileReader();
    reader.onload = () => {
      const lines = reader.result.split(/\r\n|\r|\n/);
      const more = file.size > 400 || lines.length > 7 ? "\n…" : "";
      this.card.querySelector("pre").textContent = lines.slice(0, 6).join("\n") + more;
    };
    reader.readAsText(file.slice(0, 400));
  }

  /** Select a line of the text box, counting from 1, and bring it into view. */
  select(line) {
    const lines = this.box.value.split(/[\n\x85\u2028\u2029]/);
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    this.box.scrollTop = (line - 4) * parseFloat(getComputedStyle(this.box).lineHeight);
  }
}
