// The form's files. The user chooses or drops a file, or pastes a text that is too large for a box.
// The file stays in its field's file input until Solve. We then gzip it, and post it, in parts if the
// server needs that. A file is "lost" if the browser forgot it after a reload or Back.

const form = document.getElementById("solve");
const boxes = [form.elements.input, form.elements.output];
const sizes = JSON.parse(form.dataset.sizes);
const progress = document.getElementById("progress");

const pickerOf = (box) => form.elements[`${box.name}_file`];
const cardOf = (box) => box.parentElement.querySelector(".attachment");
const boxAt = (node) => boxes.find((box) => box.parentElement.contains(node));
export const fileOf = (box) => pickerOf(box).files[0];
/** Return the name on a field's card. The file itself may be lost. */
export const fileNameOf = (box) => cardOf(box).querySelector("strong").textContent;

/** Give a field a file. With null, take its file away. */
export function chooseFile(box, file) {
  const transfer = new DataTransfer();
  if (file) transfer.items.add(file);
  pickerOf(box).files = transfer.files;
  pickerOf(box).dispatchEvent(new Event("input", { bubbles: true }));
  // The card takes the focus itself: on its button, the next Enter would remove the file.
  (fileOf(box) ? cardOf(box) : box).focus();
}

/** Show a field's file on a card, in place of the box. If it has no file, show `lostName` as lost. */
export function showFile(box, lostName = "") {
  const card = cardOf(box);
  const file = fileOf(box);
  card.querySelector("strong").textContent = file ? `${file.name} (${formatSize(file.size)})` : lostName;
  card.querySelector(".lost").hidden = Boolean(file);
  card.hidden = !fileNameOf(box);
}

/** Move the focus to the first card whose file is lost, and return whether there is such a card. */
export function focusLostFile() {
  const box = boxes.find((box) => fileNameOf(box) && !fileOf(box));
  if (box) cardOf(box).focus();
  return Boolean(box);
}

function formatSize(bytes) {
  if (bytes < 1000) return bytes === 1 ? "1 byte" : `${bytes} bytes`;
  return bytes < 999500 ? `${Math.round(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function showError(reason) {
  const message = document.getElementById("alert");
  message.replaceChildren(Object.assign(document.createElement("p"), { id: "refusal", textContent: reason }));
  message.focus();
}

for (const box of boxes) {
  cardOf(box).querySelector("button").onclick = () => chooseFile(box, null);
  pickerOf(box).addEventListener("input", () => showFile(box));
  // Back and a reload may bring a file back, before or after this script has run.
  for (const type of ["change", "pageshow"]) addEventListener(type, () => showFile(box, fileNameOf(box)));
}

// A browser freezes on pasting megabytes into a text box, so such a paste is taken as a file.
// A paste on a card is taken as a file too, because the card hides the box.
document.addEventListener("paste", (event) => {
  const box = boxAt(document.activeElement);
  const text = new File([event.clipboardData.getData("text/plain")], "Pasted text");
  if (!box || !text.size) return;
  if (text.size <= sizes.editable && cardOf(box).hidden) return;
  event.preventDefault();
  chooseFile(box, text);
});

// A file that is dropped anywhere but on the output is the input.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const { types, files } = event.dataTransfer;
    if (!types.includes("Files")) return;
    event.preventDefault();
    const target = boxAt(event.target) ?? boxes[0];
    for (const box of boxes) box.parentElement.classList.toggle("dropping", type === "dragover" && box === target);
    if (type !== "drop") return;
    if (files.length === 1) chooseFile(target, files[0]);
    else showError("You dropped several files. Drop one file at a time.");
  });
}

// Sending

/** The AbortController of the upload that is running. */
let sending = null;
/** The form fields that replace the files. WebKit may post a File as empty unless a variable holds it. */
let packed = {};
let isPostingPacked = false;

/** Show a progress bar with this text, or hide the bar if the text is empty. */
function showProgress(text, fraction) {
  progress.hidden = !text;
  progress.querySelector("span").textContent = text;
  if (fraction === undefined) progress.querySelector("progress").removeAttribute("value");
  else progress.querySelector("progress").value = fraction;
}

function stopSending() {
  sending?.abort();
  document.getElementById("refusal")?.remove();
  showProgress("");
}

async function gzipFileOf(box) {
  const file = fileOf(box);
  try {
    return await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  } catch {
    pickerOf(box).value = ""; // Otherwise, choosing the same file again would fire no event.
    showFile(box, fileNameOf(box));
    throw new Error(`We could not read ${file.name}. It may have changed or moved. Choose the file again.`);
  }
}

/** Upload one part, and return the server's name for it. */
function sendPart(part, signal, onProgress) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch() cannot report an upload's progress
    request.open("POST", form.dataset.parts);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => signal.aborted || onProgress(loaded);
    request.onloadend = () => {
      if (request.status === 200) resolve(request.response.part);
      else reject(new Error(request.response?.detail ?? "The upload failed. Check your connection, and try again."));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(part);
  });
}

async function sendInParts(blob, signal) {
  const names = [];
  for (let start = 0; start < blob.size; start += sizes.part) {
    // A Lambda Function URL passes a body on unharmed only if its type says that it is binary.
    const part = blob.slice(start, start + sizes.part, "application/octet-stream");
    names.push(await sendPart(part, signal, (sent) => showProgress("Uploading…", (start + sent) / blob.size)));
  }
  return names.join();
}

/** Compress each file, and return the fields to post. Upload in parts what does not fit in the post. */
async function packFiles(signal) {
  const texts = [...new FormData(form).values()].filter((value) => typeof value === "string");
  let room = (sizes.part ?? Infinity) - new Blob(texts).size;
  const fields = {};
  for (const box of boxes.filter(fileOf)) {
    showProgress("Compressing…");
    const blob = await gzipFileOf(box);
    if (blob.size > room) {
      fields[`${box.name}_parts`] = await sendInParts(blob, signal);
    } else {
      fields[`${box.name}_gzip`] = new File([blob], "text.gz");
      room -= blob.size;
    }
    signal.throwIfAborted();
  }
  return fields;
}

form.addEventListener("submit", async (event) => {
  if (event.defaultPrevented) return;
  const tooLarge = boxes.map(fileOf).find((file) => file?.size > sizes.max);
  if (tooLarge) {
    event.preventDefault();
    return showError(`${tooLarge.name} is larger than the limit of ${sizes.max >> 20} MiB. Choose a smaller file.`);
  }
  // If the browser cannot compress, the form posts each file as it is.
  const mustPack = boxes.some(fileOf) && !isPostingPacked && window.CompressionStream;
  if (!mustPack) return showProgress("Sending and solving…");
  event.preventDefault();
  stopSending();
  sending = new AbortController();
  const { signal } = sending;
  try {
    packed = await packFiles(signal);
    isPostingPacked = true;
    form.requestSubmit(event.submitter);
    isPostingPacked = false;
  } catch (error) {
    if (signal.aborted) return;
    showProgress("");
    showError(error.message);
  }
});

form.addEventListener("formdata", ({ formData }) => {
  if (!isPostingPacked) return;
  for (const box of boxes) formData.delete(pickerOf(box).name);
  for (const [name, value] of Object.entries(packed)) formData.set(name, value);
});

form.addEventListener("input", stopSending);
addEventListener("pagehide", stopSending);
progress.querySelector("button").addEventListener("click", () => {
  stopSending();
  window.stop();
  document.getElementById("submit").focus();
});
