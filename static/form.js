// A problem's form. Everything changes the draft, the page shows the draft, and Solve posts it.
import { Draft, isBlank } from "./draft.js";
import { Field } from "./field.js";
import { wireGenerator } from "./generator.js";
import { wireIntake } from "./intake.js";
import { wireSolve } from "./solve.js";
import { Status } from "./status.js";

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

  function showDraft() {
    for (const field of fields) field.show(draft.texts[field.name]);
    undo.disabled = !draft.past.length;
    redo.disabled = !draft.future.length;
    clear.disabled = draft.holds(cleared);
  }

  draft.onChange = () => {
    showDraft();
    // What was being sent, and what was said of it, was about another text.
    status.reset();
    for (const aside of form.querySelectorAll(".field .aside")) aside.remove();
  };

  /** Put in the sample or a generated test. An output for the input that was there goes with it. */
  function useTest(test) {
    const keepsOutput = isBlank(draft.texts.input) || draft.holds({ input: test });
    draft.replace(keepsOutput ? { input: test } : { input: test, output: "" });
    input.focus();
  }

  function onPress(button, change) {
    button.addEventListener("click", () => {
      change();
      (isQuickTest ? output : input).focus(); // since the button may now be disabled
    });
  }

  for (const element of form.querySelectorAll("[data-plain]")) element.remove();
  if (draft.holds(sent)) showDraft();
  else draft.onChange();
  if (status.alert.hasChildNodes()) status.adopt(status.alert);
  if (location.hash === "#output") {
    output.focus();
    output.box.select(); // so that the next output is pasted over it
  }

  const filesAreIn = wireIntake(form, fields, draft, status);
  wireSolve(form, draft, status, filesAreIn);
  wireGenerator(generator, JSON.parse(form.dataset.sizes), status, isQuickTest ? null : useTest);
  onPress(undo, () => draft.undo());
  onPress(redo, () => draft.redo());
  onPress(clear, () => draft.replace(cleared));
  document.getElementById("sample").addEventListener("submit", (event) => {
    event.preventDefault();
    useTest(event.target.dataset.text);
  });
  // Back may bring the page out of the browser's cache, just as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && draft.resume());
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !form.isConnected) return;
    if (event.key === "Enter" && !event.target.closest("a")) {
      event.preventDefault();
      (generator.contains(event.target) ? generator : form).requestSubmit();
    } else if (event.key.toLowerCase() === "z" && !draft.justTyped && form.contains(event.target)) {
      event.preventDefault();
      (event.shiftKey ? redo : undo).click();
    }
  });
}
