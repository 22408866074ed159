// A problem's form. Everything changes the draft, the page shows the draft, and Solve posts it.
// The page stays until there is a result to go to, so an error or a lost connection loses nothing.
import { Draft, isBlank } from "./draft.js";
import { Field } from "./field.js";
import { wireGenerator } from "./generator.js";
import { wireIntake } from "./intake.js";
import { wireRings } from "./ring.js";
import { Status } from "./status.js";
import { pageOf, refusalOfPost, sendDraft } from "./upload.js";

export function wireForm(form) {
  const fields = [...form.querySelectorAll("[data-field]")].map((element) => new Field(element));
  const [input, output] = fields;
  const { undo, redo, clear } = form.elements;
  const generator = document.getElementById("generate");
  const status = new Status(form, input);
  const sent = { input: input.read(), output: output.read() };
  const draft = new Draft(sent);
  // A quick test keeps its input: Clear leaves that, and the generator leads to a form of its own.
  const isQuickTest = Boolean(form.querySelector("#quick"));
  const cleared = isQuickTest ? { output: "" } : { input: "", output: "" };
  /** Whether the last change was typing, and so is the browser's to undo. */
  let typed = false;

  function showDraft() {
    for (const field of fields) field.show(draft.texts[field.name]);
    undo.disabled = !draft.past.length;
    redo.disabled = !draft.future.length;
    clear.disabled = draft.holds(cleared);
  }

  draft.onChange = () => {
    typed = false;
    showDraft();
    // What was being sent, and what was said of it, was about another text.
    status.cancel();
    status.clear();
    for (const aside of form.querySelectorAll(".field .aside")) aside.remove();
  };

  for (const element of form.querySelectorAll("[data-plain]")) element.remove();
  if (draft.holds(sent)) showDraft();
  else draft.onChange();
  if (status.alert.hasChildNodes()) status.adopt(status.alert);
  if (location.hash === "#output") {
    output.focus();
    output.box.select(); // so that the next output is pasted over it
  }
  // Back may bring the page out of the browser's cache, just as it was left.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    draft.resume();
    draft.onChange();
  });

  const filesAreIn = wireIntake(form, fields, draft, status);
  for (const { name, box } of fields) {
    box.addEventListener("input", () => {
      draft.edit({ [name]: box.value });
      typed = true;
    });
  }

  function onPress(button, change) {
    button.addEventListener("click", () => {
      change();
      (isQuickTest ? output : input).focus(); // since the button may now be disabled
    });
  }
  onPress(undo, () => draft.undo());
  onPress(redo, () => draft.redo());
  onPress(clear, () => draft.replace(cleared));

  /** Put in the sample or a generated test. An output for the input that was there goes with it. */
  function useTest(test) {
    const keepsOutput = isBlank(draft.texts.input) || draft.holds({ input: test });
    status.cancel();
    draft.replace(keepsOutput ? { input: test } : { input: test, output: "" });
    input.focus();
  }
  wireGenerator(generator, JSON.parse(form.dataset.sizes), status, isQuickTest ? null : useTest);
  document.getElementById("sample").addEventListener("submit", (event) => {
    event.preventDefault();
    useTest(event.target.dataset.text);
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const action = event.submitter?.getAttribute("formaction") ?? form.action;
    await filesAreIn();
    if (status.busy) return;
    status.run("Solving…", async (signal) => {
      const reply = await sendDraft(form, action, draft.texts, signal, status.showProgress.bind(status));
      if (reply.status === 200 && reply.getResponseHeader("Content-Type").includes("json")) {
        return leaveFor(JSON.parse(reply.responseText).link, signal);
      }
      const page = pageOf(reply);
      if (page.querySelector("#solve #alert")) status.adopt(page.getElementById("alert"));
      else if (page.querySelector("main#main") && !page.querySelector("#reason")) showUnlinked(page);
      else throw refusalOfPost(reply);
    });
  });

  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !form.isConnected) return;
    if (event.key === "Enter" && !event.target.closest("a")) {
      event.preventDefault();
      (generator.contains(event.target) ? generator : form).requestSubmit();
    } else if (event.key.toLowerCase() === "z" && !typed && form.contains(event.target)) {
      event.preventDefault();
      (event.shiftKey ? redo : undo).click();
    }
  });
}

/** Go to a page of this site. The promise is never kept, so the progress shows until that has loaded. */
function leaveFor(link, signal) {
  // Behind a proxy, the server may be wrong about its own scheme and host.
  const { pathname, search } = new URL(link, location);
  location.assign(pathname + search);
  signal.addEventListener("abort", () => window.stop());
  return new Promise(() => {});
}

/** A result without a link, or a question, has no address to go to. It stands in for the form until Back. */
function showUnlinked(page) {
  const views = {
    form: [document.querySelector("main"), document.title],
    result: [page.querySelector("main"), page.title],
  };
  function showView() {
    if (!history.state) return; // a jump within the page
    const [main, title] = views[history.state];
    document.querySelector("main").replaceWith(main);
    document.title = title;
  }
  history.replaceState("form", "");
  history.pushState("result", "");
  window.onpopstate = showView;
  showView();
  scrollTo(0, 0);
  wireRings();
}
