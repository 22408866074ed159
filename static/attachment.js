// An attachment stands for a text that cannot go in a text box, most often for its size.
//
//   title, start, reason   what its card says: its name, its first lines, why it is not editable
//   id                     the key to its bytes, which are kept here; or else
//   source, href           the link that it belongs to, and where to download it
//
// The bytes are too large for the tab's own storage, so they go to IndexedDB. That outlives the
// tab, so each form that opens drops all but the newest few, and any that is over a day old.

import { Refusal } from "./status.js";

const MOST_KEPT = 8;
const KEPT_MS = 24 * 60 * 60 * 1000;
const blobsById = new Map();

/** A file or a blob as the draft holds it: editable text if it can be, and else an attachment. */
export async function textOrAttachment(blob, name, sizes) {
  if (blob.size > sizes.max) throw new Refusal(`${name} is larger than the limit of ${sizes.max >> 20} MiB.`);
  const bytes = await blob.arrayBuffer().catch(() => {
    throw new Refusal(`${name} cannot be read. It may be a folder, or may have been moved.`);
  });
  const small = blob.size <= sizes.editable;
  const text = small ? decodeText(bytes, true) : null;
  if (text?.trim()) return text.replace(/\r\n?/g, "\n");

  // A blank file stays a file, since a blank box would mean that no output was given.
  const reason = !small ? null : text === null ? "It is not UTF-8 text, so it cannot be edited here." : "It is blank.";
  const lines = decodeText(bytes.slice(0, 400), false).split(/\r\n|\r|\n/);
  const start = lines.slice(0, 6).join("\n") + (blob.size > 400 || lines.length > 7 ? "…" : "");
  const id = `${Date.now()} ${Math.random()}`;
  blobsById.set(id, new Blob([bytes]));
  // As bytes, since Safari's private windows cannot store a Blob.
  await inDatabase((store) => store.put(bytes, id));
  return { title: `${name} (${formatSize(blob.size)})`, start, reason, id };
}

export async function blobOf({ id, title }) {
  if (!blobsById.has(id)) {
    const bytes = await inDatabase((store) => store.get(id));
    if (!bytes) throw new Refusal(`The browser no longer has ${title}. Choose or paste it again.`);
    blobsById.set(id, new Blob([bytes]));
  }
  return blobsById.get(id);
}

export function dropOldAttachments({ input, output }) {
  const inUse = [input.id, output.id];
  return inDatabase((store) => {
    const ids = store.getAllKeys(); // oldest first
    ids.onsuccess = () => {
      const isOld = (id, index) => index < ids.result.length - MOST_KEPT || parseInt(id) < Date.now() - KEPT_MS;
      for (const id of ids.result.filter(isOld)) if (!inUse.includes(id)) store.delete(id);
    };
    return ids;
  });
}

/** The result of the request that `ask` makes of the store; or nothing, if that is off or full. */
async function inDatabase(ask) {
  let database;
  try {
    database = await new Promise((resolve, reject) => {
      const opening = indexedDB.open("pastejudge");
      opening.onupgradeneeded = () => opening.result.createObjectStore("attachments");
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = reject;
    });
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction("attachments", "readwrite");
      const request = ask(transaction.objectStore("attachments"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    });
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

/** UTF-8, or UTF-16 behind its mark, as the server reads a file. If `fatal`, other bytes give null. */
function decodeText(bytes, fatal) {
  const mark = new Uint8Array(bytes.slice(0, 2)).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal }).decode(bytes);
  } catch {
    return null;
  }
}

function formatSize(bytes) {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 999500 ? `${Math.round(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
