// Requests, with progress and retries. A draft's attachments go compressed, and in parts if need be.
import { blobOf } from "./attachment.js";
import { Refusal } from "./status.js";

const TRIES = 4;
/** Statuses of a fault that may pass. 0 is no reply at all. */
const PASSING = [0, 429, 502, 503, 504];

function requestOnce(url, body, signal, onProgress) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest(); // fetch() cannot report an upload's progress
    xhr.open(body ? "POST" : "GET", url);
    xhr.timeout = 300_000;
    xhr.upload.onprogress = (event) => signal.aborted || onProgress(event.loaded / event.total);
    xhr.onloadend = () => (signal.aborted ? reject(signal.reason) : resolve(xhr));
    signal.addEventListener("abort", () => xhr.abort());
    xhr.send(body);
  });
}

/** The first reply that is not a passing fault, or else the last. */
export async function request(url, body, signal, status, onProgress) {
  for (let tried = 1; ; tried++) {
    const reply = await requestOnce(url, body, signal, onProgress);
    if (tried === TRIES || !PASSING.includes(reply.status) || !navigator.onLine) return reply;
    status.showProgress("Trying again…");
    await new Promise((resolve) => setTimeout(resolve, 500 * 2 ** (tried - 1)));
  }
}

export function jsonOf(reply) {
  return reply.getResponseHeader("Content-Type")?.includes("json") ? JSON.parse(reply.responseText) : {};
}

export function pageOf(reply) {
  return new DOMParser().parseFromString(reply.responseText, "text/html");
}

export function refusalOf(reply) {
  const given = jsonOf(reply).detail ?? pageOf(reply).getElementById("reason")?.textContent;
  const reason = given ?? (reply.status ? `The server answered ${reply.status}.` : "The server cannot be reached.");
  return new Refusal(reason, { cause: PASSING.includes(reply.status) ? "passing" : "lasting" });
}

/** Gives the reply to the form itself. */
export async function sendDraft(form, action, texts, signal, status) {
  const partSize = JSON.parse(form.dataset.sizes).part;
  const data = new FormData(form); // which has the texts that are in their boxes
  data.set("scripted", "1"); // asks for the link, in place of a redirect to it
  let room = partSize; // for attachments that go with the form itself

  async function sendParts(packed) {
    const names = [];
    for (let start = 0; start < packed.size; start += partSize) {
      // A Lambda Function URL passes a body on unharmed only if its type says that it is binary.
      const part = packed.slice(start, start + partSize, "application/octet-stream");
      const progress = (done) => status.showProgress("Uploading…", (start + done * part.size) / packed.size);
      const reply = await request(form.dataset.upload, part, signal, status, progress);
      if (reply.status !== 200) throw refusalOf(reply);
      names.push(jsonOf(reply).part);
    }
    return names;
  }

  for (const [name, value] of Object.entries(texts)) {
    if (value.source) data.set(`${name}_source`, value.source);
    if (!value.id) continue;
    status.showProgress("Compressing…");
    const stream = (await blobOf(value)).stream().pipeThrough(new CompressionStream("gzip"));
    const packed = await new Response(stream).blob();
    signal.throwIfAborted();
    if (packed.size > room) data.set(`${name}_parts`, (await sendParts(packed)).join());
    else {
      data.set(`${name}_gzip`, packed);
      room -= packed.size;
    }
  }
  const progress = (done) => (done < 1 ? status.showProgress("Uploading…", done) : status.showProgress("Solving…"));
  return request(action, data, signal, status, progress);
}
