// The sheet step works by plain posts. This previews each choice at once, and keeps the choices in
// the browser's history, so that they outlast a reload and Back.
const form = document.getElementById("sheet");
const stale = new Set(); // what to draw anew, beside the numbers and the read-back
let latest, timer;

function save() {
  // The reply to a post gets an address that a reload can visit without posting again.
  history.replaceState([...new FormData(form)], "", "posted" in form.dataset ? form.action : null);
}

/** The form as the server draws it for these fields, unless a later preview was asked for. */
async function preview(fields) {
  const body = (latest = new FormData());
  for (const [name, value] of [...fields, ["preview", "1"]]) body.append(name, value);
  const page = await (await fetch(form.action, { method: "POST", body })).text();
  return body === latest && new DOMParser().parseFromString(page, "text/html").getElementById("sheet");
}

function fieldsOf(region) {
  return [...region.querySelectorAll("[name]")].map((field) => field.name).join();
}

async function update() {
  const page = await preview(new FormData(form));
  if (!page) return;
  const focused = document.activeElement;
  for (const id of [...stale, "numbers", "check"]) {
    const [shown, fresh] = [form, page].map((root) => root.querySelector(`#${id}`));
    const isInUse = shown.contains(focused) && fieldsOf(shown) === fieldsOf(fresh);
    if (id !== "numbers" || !isInUse) shown.replaceWith(fresh);
  }
  if (!focused.isConnected) (form.elements[focused.name] ?? form.querySelector("#check")).focus?.();
  if (stale.size) document.getElementById("why")?.remove(); // it was about the table as pasted
  stale.clear();
  save();
}

form.addEventListener("input", ({ target }) => {
  save();
  latest = null;
  if (["input", "leave_out"].includes(target.name)) stale.add("cells");
  clearTimeout(timer);
  timer = setTimeout(update, 200);
});

if (history.state) {
  form.inert = true;
  const restored = await preview(history.state).finally(() => (form.inert = false));
  if (restored) form.replaceChildren(...restored.childNodes);
} else if (form.elements.input) {
  save();
}
