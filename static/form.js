// A problem's form: shortcuts, dropped files, errors in place, and sending attachments.
import { Field } from "./field.js";
import { wireRings } from "./ring.js";
import { Refusal, pageOf, refusalOf, send } from "./upload.js";

const form = document.getElementById("solve");
if (form) wire();

function wire() {
  const largest = JSON.parse(form.dataset.sizes).field;
  const fields = [...form.querySelectorAll("[data-field]")].map((element) => new Field(element, largest));
  const [input] = fields;
  const alert = document.getElementById("alert");
  const submit = document.getElementById("submit");
  const progress = form.querySelector(".progress");

  function pointAtError(line) {
    alert.scrollIntoView({ block: "nearest" });
    if (line && input.box.value && !input.file) input.select(Number(line));
    else alert.focus();
  }

  /** Show a message, in which `backticks` mark code. No message clears the last one. */
  function say(message) {
    input.box.removeAttribute("aria-invalid");
    if (!message) return alert.replaceChildren();
    const paragraph = document.createElement("p");
    message.split("`").forEach((text, index) => {
      paragraph.appendChild(document.createElement(index % 2 ? "code" : "span")).textContent = text;
    });
    alert.replaceChildren(paragraph);
    pointAtError();
  }

  function showProgress(text, fraction) {
    progress.hidden = !text;
    submit.disabled = Boolean(text);
    progress.querySelector("span").textContent = text;
    const bar = progress.querySelector("progress");
    if (fraction === undefined) bar.removeAttribute("value");
    else bar.value = fraction;
  }

  function showReply(reply) {
    if (reply.status === 200 && reply.getResponseHeader("Content-Type").includes("json")) {
      const { pathname } = new URL(JSON.parse(reply.responseText).link);
      // A browser may forget attachments when it leaves a page. Back then finds them in the link.
      history.replaceState(null, "", `${pathname}/edit`);
      return location.assign(pathname);
    }
    const page = pageOf(reply);
    const error = page.getElementById("alert");
    if (error) {
      alert.replaceChildren(...error.childNodes);
      return pointAtError(error.dataset.line);
    }
    if (reply.status !== 200) throw refusalOf(reply);
    // A result without a link has no address to go to. It stands in for the form until Back.
    const [main, title, result] = [document.querySelector("main"), document.title, page.querySelector("main")];
    const swap = (showsResult) => {
      document.querySelector("main").replaceWith(showsResult ? result : main);
      document.title = showsResult ? page.title : title;
    };
    history.pushState({ result: true }, "");
    window.onpopstate = () => swap(history.state?.result ?? location.hash.startsWith("#case"));
    swap(true);
    scrollTo(0, 0);
    wireRings();
  }

  form.addEventListener("submit", async (event) => {
    if (!fields.some((field) => field.file)) return;
    event.preventDefault();
    if (submit.disabled) return;
    say();
    try {
      const action = event.submitter?.getAttribute("formaction") ?? form.action;
      showReply(await send(form, action, fields, showProgress));
    } catch (error) {
      const changed = "The file cannot be read. If it has changed since you chose it, choose it again.";
      say(error instanceof Refusal ? `${error.message} Your text is still here.` : changed);
    } finally {
      showProgress("");
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.target.closest("a")) return;
    event.preventDefault();
    form.requestSubmit();
  });

  // A file that is dropped anywhere but on the output is the input.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      const target = fields.find((field) => field.element.contains(event.target)) ?? input;
      for (const field of fields) field.element.classList.toggle("dropping", type === "dragover" && field === target);
      if (type === "drop") target.attach(event.dataTransfer.files[0]);
    });
  }

  document.getElementById("sample").addEventListener("submit", (event) => {
    event.preventDefault();
    say();
    input.set(document.getElementById("sample-input").textContent);
  });

  const generate = document.getElementById("generate");
  generate.addEventListener("submit", async (event) => {
    event.preventDefault();
    const query = new URLSearchParams(new FormData(generate));
    const response = await fetch(`${generate.dataset.api}?${query}`).catch(() => null);
    if (!response?.ok) return say((await response?.json().catch(() => null))?.detail ?? "The server cannot be reached.");
    say();
    input.set(await response.text(), "Generated test");
  });

  // Back may bring the page's old error along with text that has since been repaired.
  addEventListener("pageshow", () => {
    if (input.box.value !== input.box.defaultValue) say();
    else if (alert.hasChildNodes()) pointAtError(alert.dataset.line);
  });
}
