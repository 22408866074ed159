// What the form says about itself: the one request that is under way, and what went wrong.

/** An error whose message is meant for the user. */
export class Refusal extends Error {}

export class Status {
  #running = null;

  constructor(form, input) {
    this.input = input;
    this.alert = form.querySelector("#alert");
    this.submit = form.querySelector("#submit");
    this.progress = form.querySelector("#progress");
    this.progress.querySelector("button").addEventListener("click", () => {
      this.reset();
      this.submit.focus();
    });
  }

  /** Run `work(signal)` in place of any that is under way. If it is refused, offer it again. */
  async run(label, work) {
    this.reset();
    const { signal } = (this.#running = new AbortController());
    this.showProgress(label);
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.refuse(error, () => this.run(label, work));
    } finally {
      if (!signal.aborted) this.showProgress("");
    }
  }

  /** Stop the request under way, and take away the message. */
  reset() {
    this.#running?.abort();
    this.#running = null;
    this.showProgress("");
    this.alert.replaceChildren();
    this.input.box.removeAttribute("aria-invalid");
  }

  showProgress(text, fraction) {
    this.progress.hidden = !text;
    this.submit.disabled = Boolean(text);
    this.progress.querySelector("span").textContent = text;
    const bar = this.progress.querySelector("progress");
    if (fraction === undefined) bar.removeAttribute("value");
    else bar.value = fraction;
  }

  /** Show a Refusal, in whose message `backticks` mark code. Any other error is a bug. */
  refuse(error, retry) {
    if (!(error instanceof Refusal)) throw error;
    this.reset();
    const paragraph = this.alert.appendChild(document.createElement("p"));
    error.message.split("`").forEach((text, index) => {
      paragraph.appendChild(document.createElement(index % 2 ? "code" : "span")).textContent = text;
    });
    if (retry && error.cause === "passing") {
      const button = Object.assign(document.createElement("button"), { type: "button", onclick: retry });
      this.alert.appendChild(button).textContent = "Try again";
    }
    this.alert.focus();
  }

  /** Show the alert of a page from the server, with the caret at the error that it names. */
  adopt(alert) {
    this.alert.replaceChildren(...alert.childNodes);
    const { line, column } = alert.dataset;
    if (!line || !this.input.box.value) return this.alert.focus();
    this.input.box.setAttribute("aria-invalid", "true");
    this.input.box.setAttribute("aria-describedby", "alert");
    this.input.placeCaret(Number(line), column ? Number(column) : undefined);
    this.alert.scrollIntoView({ block: "nearest" });
  }
}
