// A problem's form posts natively. This keeps its texts, and makes them quicker to correct.
import { chooseFile, fileOf } from "./files.js";

const form = document.getElementById("solve");
const { input, output, clear } = form.elements;
const message = document.getElementById("alert");
const outdated = document.getElementById("outdated");

// What the tab keeps for each address: the "draft" in the boxes, and what was last "solved".

function recall(what) {
  try {
    return JSON.parse(sessionStorage.getItem(`${what} ${location.pathname}${location.search}`));
  } catch {
    return null; // storage is switched off
  }
}

function remember(what, value, mayMakeRoom = true) {
  try {
    sessionStorage.setItem(`${what} ${location.pathname}${location.search}`, JSON.stringify(value));
  } catch (error) {
    if (error.name !== "QuotaExceededError" || !mayMakeRoom) return;
    sessionStorage.clear();
    remember(what, value, false);
  }
}

function saveDraft() {
  remember("draft", { input: input.value, output: output.value });
}

function restoreDraft() {
  for (const [name, text] of Object.entries(recall("draft") ?? {})) {
    if (form.elements[name].value === text) continue;
    form.elements[name].value = text;
    dropMessage();
  }
}

function dropMessage() {
  message.replaceChildren();
  input.removeAttribute("aria-invalid");
}

/** The checkbox that posts a text which the server sent, and which is too large for its box. */
function keeperOf(box) {
  return box.parentElement.querySelector("[type=checkbox]");
}

/** Something that changes whenever a field would post another text. It is empty for none. */
function contentOf(box) {
  const file = fileOf(box);
  if (file) return `${file.name} ${file.size} ${file.lastModified}`;
  return box.value.trim() || (keeperOf(box)?.checked ? "kept" : "");
}

function noteAsSolved() {
  remember("solved", { input: contentOf(input), output: contentOf(output) });
}

function isOutputOutdated() {
  const solved = recall("solved");
  return solved?.output && solved.output === contentOf(output) && solved.input !== contentOf(input);
}

/** Replace all that a field holds. It is done as typing is, so that Ctrl+Z brings the text back. */
function replace(box, text) {
  chooseFile(box, null);
  if (keeperOf(box)) keeperOf(box).checked = false;
  box.focus();
  box.select();
  document.execCommand(text ? "insertText" : "delete", false, text);
  box.setSelectionRange(0, 0);
  box.scrollTo(0, 0);
}

/** Put the caret in a line (from 1), after `column` characters or else at its end, and show it. */
function placeCaret(line, column) {
  const lines = input.value.split(/[\n\x85\u2028\u2029]/);
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  // The server counts an emoji as one character, and a text box counts it as two.
  const before = [...(lines[line - 1] ?? "")].slice(0, column).join("");
  input.setSelectionRange(start + before.length, start + before.length);
  input.focus({ preventScroll: true });

  const style = getComputedStyle(input);
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${style.fontSize} ${style.fontFamily}`;
  const left = ruler.measureText(before).width - input.clientWidth * 0.7;
  input.scrollTo(left, (line - 4) * parseFloat(style.lineHeight));
}

function showMessage() {
  const { line, column } = message.dataset;
  if (line && input.value) placeCaret(Number(line), column ? Number(column) : undefined);
  else message.focus({ preventScroll: true });
  message.scrollIntoView({ block: "nearest" });
}

// Or Back would put the browser's own copy over the draft. Said of the form, WebKit empties it.
input.autocomplete = output.autocomplete = "off";

const isPostedAgain = "posted" in form.dataset && history.state; // which WebKit takes for a new visit
const isNewVisit = !isPostedAgain && performance.getEntriesByType("navigation")[0]?.type === "navigate";
// If a post to the page's own address fails, Chromium's error takes the form's place in the history.
form.action += form.action.includes("?") ? "&sent" : "?sent";
// The reply to a post becomes a plain visit, so that a reload or Back does not post it again.
history.replaceState("visited", "", location.href.replace(/[?&]sent$/, ""));

// A new visit shows what the server sent, if it sent anything. A reload or Back shows the draft.
if (isNewVisit && (contentOf(input) || contentOf(output) || message.hasChildNodes())) {
  saveDraft();
  if ("linked" in form.dataset) noteAsSolved();
  else remember("solved", null);
} else {
  restoreDraft();
}
if (message.hasChildNodes()) showMessage();
if (location.hash === "#output") {
  output.focus();
  output.select(); // so that the next output is pasted over it
}

// Back may bring the page out of the browser's cache, just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && restoreDraft());

form.addEventListener("input", ({ target }) => {
  saveDraft();
  // A message is about the input, but for a quick test's, which is about the output.
  if (!outdated || input.parentElement.contains(target)) dropMessage();
  if (outdated) outdated.hidden = true;
});

// This captures the event, so that it comes before files.js starts to send anything.
form.addEventListener("submit", (event) => {
  if (!outdated) return; // a quick test has only the one input
  outdated.hidden = outdated.contains(event.submitter) || !isOutputOutdated();
  if (outdated.hidden) return noteAsSolved();
  event.preventDefault();
  outdated.focus();
}, { capture: true });

document.getElementById("without")?.addEventListener("click", () => replace(output, ""));

clear.addEventListener("click", () => {
  for (const name of clear.value.split(" ")) replace(form.elements[name], "");
});

document.getElementById("sample").addEventListener("submit", (event) => {
  event.preventDefault();
  replace(input, document.getElementById("sample-input").textContent);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.target.closest("a")) return;
  event.preventDefault();
  (event.target.closest("#generate") ?? form).requestSubmit();
});
