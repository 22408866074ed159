// Keep the form's texts over a reload or Back, and put the caret at an error. The form also works
// without this script.
import { chooseFile, fileNameOf, fileOf, focusLostFile, showError, showFile } from "./files.js";

const form = document.getElementById("solve");
const { input, output, clear } = form.elements;
const boxes = [input, output];
const message = document.getElementById("alert");
/** The question about an output that was given for an earlier input. A quick test has none. */
const outdated = document.getElementById("outdated");
const isPosted = "posted" in form.dataset;
const address = location.pathname + location.search.replace(/[?&]sent$/, "");
const lastEditedKey = `last edited ${address}`;
const solvedKey = `solved ${address}`;

// The tab's storage

function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null; // storage is switched off
  }
}

function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch (error) {
    if (error.name !== "QuotaExceededError" || !sessionStorage.length) return;
    // A draft's key holds the time at which it was started, so the oldest draft goes first.
    sessionStorage.removeItem(Object.keys(sessionStorage).sort()[0]);
    remember(key, value);
  }
}

// Fields

/** Find the notice that stands for a text from the server which is too large for its box. */
const noticeOf = (box) => box.parentElement.querySelector(".notice:not([hidden])");

/** Return the name of the large text from the server, if the field still uses that text. */
function largeTextNameOf(box) {
  const notice = noticeOf(box);
  const isInUse = notice && !notice.querySelector("input:not(:checked)") && !box.value.trim();
  return isInUse ? notice.dataset.name : "";
}

function dropLargeText(box) {
  const notice = noticeOf(box);
  if (!notice) return;
  notice.hidden = true;
  for (const checkbox of notice.querySelectorAll("input")) checkbox.checked = false;
}

function dropMessage() {
  message.replaceChildren();
  input.removeAttribute("aria-invalid");
}

/** Return a string that changes whenever a field would post another text. It is empty for no text. */
function contentOf(box) {
  const file = fileOf(box);
  if (file) return `${file.name} ${file.size} ${file.lastModified}`;
  return box.value.trim() || largeTextNameOf(box);
}

/** Replace all that a field holds. execCommand acts like typing, so Ctrl+Z brings the text back. */
function replace(box, text) {
  dropLargeText(box);
  chooseFile(box, null);
  box.select();
  document.execCommand(text ? "insertText" : "delete", false, text);
  box.setSelectionRange(0, 0);
  box.scrollTo(0, 0);
}

// Drafts
//
// A draft is what the fields hold: the text of each box, and the name of a file or large text that
// is used in its place. Each entry in the tab's history points to a draft. Only the user changes a
// draft: a page that arrives with other texts starts a new draft.

/** This page's `history.state`. */
let entry;

function readFields() {
  return boxes.map((box) => ({ text: box.value, fileName: fileNameOf(box) || largeTextNameOf(box) }));
}

/** Fill the fields from a draft. A file that the page no longer has is shown as lost. */
function writeFields(fields) {
  boxes.forEach((box, index) => {
    const { text, fileName } = fields[index];
    if (box.value !== text) {
      box.value = text;
      dropMessage();
    }
    if (!fileName) dropLargeText(box);
    showFile(box, fileName === largeTextNameOf(box) ? "" : fileName);
  });
}

/** Point this history entry to a draft. `hasUsersText` is true if the server could not send its texts again. */
function useDraft(draftKey, hasUsersText) {
  entry = { draftKey, hasUsersText };
  // The reply to a post also becomes a plain visit, so that a reload or Back does not post it again.
  history.replaceState(entry, "", address + location.hash);
}

function saveDraft(isSent = false) {
  remember(entry.draftKey, { fields: readFields(), isSent });
}

/** Choose the draft for a new visit. An empty form gets the texts that were last edited at its address. */
function startDraft(cameWithText) {
  const lastKey = recall(lastEditedKey);
  const last = recall(lastKey);
  const restoresLast = Boolean(last) && !cameWithText;
  if (restoresLast) {
    // A file that was sent has done its work, so a new visit does not ask for it again.
    writeFields(last.fields.map(({ text, fileName }) => ({ text, fileName: last.isSent ? "" : fileName })));
  }
  const showsLast = JSON.stringify(last?.fields) === JSON.stringify(readFields());
  useDraft(showsLast ? lastKey : `draft ${Date.now()}`, restoresLast || isPosted);
  saveDraft();
}

function restoreDraft() {
  const { draftKey, hasUsersText } = history.state;
  useDraft(draftKey, hasUsersText);
  const draft = recall(draftKey);
  if (draft) writeFields(draft.fields);
  else if (hasUsersText) showError("Your browser did not keep the text that was in this form. Paste the text again.");
}

// The last input and output that were solved

function noteAsSolved() {
  remember(solvedKey, { input: contentOf(input), output: contentOf(output) });
}

function isOutputOutdated() {
  const solved = recall(solvedKey);
  return solved?.output && solved.output === contentOf(output) && solved.input !== contentOf(input);
}

// The place of an error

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

// Start

// Stop the browser from putting its own copy of the texts over the draft after Back. We set this on
// each box, because WebKit empties a form that has this setting.
input.autocomplete = output.autocomplete = "off";
// Post to another address than the page's own. Otherwise, if the post fails, Chromium's error page
// replaces the form in the history.
form.action += form.action.includes("?") ? "&sent" : "?sent";

const isPostedAgain = isPosted && history.state; // WebKit reports this as a new visit.
const isNewVisit = !isPostedAgain && performance.getEntriesByType("navigation")[0]?.type === "navigate";
if (isNewVisit || !history.state?.draftKey) {
  const cameWithText = boxes.some(contentOf) || message.hasChildNodes();
  startDraft(cameWithText);
  if ("linked" in form.dataset) noteAsSolved();
  else if (cameWithText) remember(solvedKey, null);
} else {
  restoreDraft();
}
if (message.hasChildNodes()) showMessage();
if (location.hash === "#output") {
  output.focus();
  output.select(); // The next paste then replaces the old output.
}

// Back may bring the page out of the browser's cache, just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  const draft = persisted && recall(entry.draftKey);
  if (draft) writeFields(draft.fields);
});
// A link to a place on this page adds an entry to the history, and that entry has the same draft.
addEventListener("hashchange", () => useDraft(entry.draftKey, entry.hasUsersText));

form.addEventListener("input", ({ target }) => {
  if (!entry.hasUsersText) useDraft(entry.draftKey, true);
  saveDraft();
  remember(lastEditedKey, entry.draftKey);
  // A message is about the input, except that a quick test's message is about the output.
  if (!outdated || input.parentElement.contains(target)) dropMessage();
  if (outdated) outdated.hidden = true;
});

// This captures the event, so that it comes before files.js starts to send anything.
form.addEventListener("submit", (event) => {
  if (focusLostFile()) return event.preventDefault();
  if (!outdated) return; // a quick test has only the one input
  const isAnswered = outdated.contains(event.submitter);
  outdated.hidden = isAnswered || !isOutputOutdated();
  if (outdated.hidden) return noteAsSolved();
  event.preventDefault();
  outdated.focus();
}, { capture: true });

form.addEventListener("submit", (event) => {
  if (!event.defaultPrevented) saveDraft(true);
});

document.getElementById("drop-output")?.addEventListener("click", () => replace(output, ""));

clear.addEventListener("click", () => {
  for (const name of clear.value.split(" ")) replace(form.elements[name], "");
});

document.getElementById("sample").addEventListener("submit", (event) => {
  event.preventDefault();
  replace(input, document.getElementById("sample-input").textContent);
});

document.addEventListener("keydown", (event) => {
  const isShortcut = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  if (!isShortcut || event.target.closest("a")) return; // On a link, the shortcut opens a new tab.
  event.preventDefault();
  (event.target.closest("#generate") ?? form).requestSubmit();
});
