// Send a form that has attachments: compressed, in parts if need be, with progress and retries.

const TRIES = 4;

/** An error whose message is meant for the user. */
export class Refusal extends Error {}

function post(url, body, onProgress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest(); // fetch() cannot report an upload's progress
    request.open("POST", url);
    request.timeout = 300_000;
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () => resolve(request);
    request.send(body);
  });
}

/** The first reply that is not a passing fault, or else the last. */
async function persist(url, body, onProgress, onWait) {
  for (let tried = 1; ; tried++) {
    const reply = await post(url, body, onProgress);
    if (tried === TRIES || ![0, 429, 502, 503, 504].includes(reply.status)) return reply;
    onWait();
    await new Promise((resolve) => setTimeout(resolve, 1000 * tried));
  }
}

export function pageOf(reply) {
  return new DOMParser().parseFromString(reply.responseText, "text/html");
}

export function refusalOf(reply) {
  const fallback = reply.status ? `The server answered ${reply.status}.` : "The server cannot be reached.";
  return new Refusal(pageOf(reply).getElementById("reason")?.textContent ?? fallback);
}

/** `show(text, fraction)` hears of the progress. The result is the reply to the form itself. */
export async function send(form, action, fields, show) {
  const sizes = JSON.parse(form.dataset.sizes);
  const data = new FormData(form);
  data.set("scripted", "1"); // asks for the link, in place of a redirect to it
  const wait = () => show("Trying again…");
  let room = sizes.part; // for files that go with the form itself
  for (const { name, file } of fields.filter((field) => field.file)) {
    if (file.size > sizes.max) throw new Refusal(`The ${name} is larger than the limit of ${sizes.max >> 20} MiB.`);
    show("Compressing…");
    const packed = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
    data.delete(name);
    data.delete(`${name}_file`);
    if (packed.size <= room) {
      data.set(`${name}_gzip`, packed);
      room -= packed.size;
      continue;
    }
    const parts = [];
    for (let start = 0; start < packed.size; start += sizes.part) {
      const part = packed.slice(start, start + sizes.part);
      const progress = (done) => show("Uploading…", (start + done * part.size) / packed.size);
      const reply = await persist(form.dataset.upload, part, progress, wait);
      if (reply.status !== 200) throw refusalOf(reply);
      parts.push(JSON.parse(reply.responseText).part);
    }
    data.set(`${name}_parts`, parts.join());
  }
  return persist(action, data, (done) => (done < 1 ? show("Uploading…", done) : show("Solving…")), wait);
}
