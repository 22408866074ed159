// Post a draft: attachments compressed, in parts if need be, with progress and retries.
import { blobOf } from "./attachment.js";
import { Refusal } from "./status.js";

const TRIES = 4;
/** Statuses of a fault that may pass. 0 is no reply at all. */
const PASSING = [0, 429, 502, 503, 504];

function post(url, body, signal, onProgress) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch() cannot report an upload's progress
    request.open("POST", url);
    request.timeout = 300_000;
    request.upload.onprogress = (event) => signal.aborted || onProgress(event.loaded / event.total);
    request.onloadend = () => (signal.aborted ? reject(signal.reason) : resolve(request));
    signal.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}

/** The first reply that is not a passing fault, or else the last. */
async function persist(url, body, signal, onProgress, onWait) {
  for (let tried = 1; ; tried++) {
    const reply = await post(url, body, signal, onProgress);
    if (tried === TRIES || !PASSING.includes(reply.status) || !navigator.onLine) return reply;
    onWait();
    await new Promise((resolve) => setTimeout(resolve, 500 * 2 ** (tried - 1)));
  }
}

export function pageOf(reply) {
  return new DOMParser().parseFromString(reply.responseText, "text/html");
}

/** `reason` is the server's own, if it gave one. */
export function refusalOf(status, reason) {
  reason ??= status ? `The server answered ${status}.` : "The server cannot be reached.";
  return new Refusal(reason, { cause: PASSING.includes(status) ? "passing" : "lasting" });
}

export function refusalOfPost(reply) {
  const refusal = refusalOf(reply.status, pageOf(reply).getElementById("reason")?.textContent);
  refusal.message += " Your text is still here.";
  return refusal;
}

/** `show(text, fraction)` hears of the progress. The result is the reply to the form itself. */
export async function sendDraft(form, action, texts, signal, show) {
  const partSize = JSON.parse(form.dataset.sizes).part;
  const wait = () => show("Trying again…");
  const data = new FormData(form); // which has the texts that are in their boxes
  data.set("scripted", "1"); // asks for the link, in place of a redirect to it
  let room = partSize; // for attachments that go with the form itself

  async function sendParts(packed) {
    const names = [];
    for (let start = 0; start < packed.size; start += partSize) {
      // A Lambda Function URL passes a body on unharmed only if its type says that it is binary.
      const part = packed.slice(start, start + partSize, "application/octet-stream");
      const progress = (done) => show("Uploading…", (start + done * part.size) / packed.size);
      const reply = await persist(form.dataset.upload, part, signal, progress, wait);
      if (reply.status !== 200) throw refusalOfPost(reply);
      names.push(JSON.parse(reply.responseText).part);
    }
    return names;
  }

  for (const [name, value] of Object.entries(texts)) {
    if (value.source) data.set(`${name}_source`, value.source);
    if (!value.id) continue;
    show("Compressing…");
    const stream = (await blobOf(value)).stream().pipeThrough(new CompressionStream("gzip"));
    const packed = await new Response(stream).blob();
    signal.throwIfAborted();
    if (packed.size > room) data.set(`${name}_parts`, (await sendParts(packed)).join());
    else {
      data.set(`${name}_gzip`, packed);
      room -= packed.size;
    }
  }
  return persist(action, data, signal, (done) => (done < 1 ? show("Uploading…", done) : show("Solving…")), wait);
}
