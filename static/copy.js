// <button data-copy="ID"> copies that element's text. With data-from="ID", it copies the file at that link.

async function textFor(button) {
  const { copy, from } = button.dataset;
  if (!from) {
    const source = document.getElementById(copy);
    return source.value ?? source.textContent;
  }
  const response = await fetch(document.getElementById(from).href);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function writeToClipboard(textPromise) {
  // Safari refuses a write that starts after a fetch. So we write at once, and pass a promise of the text.
  if (navigator.clipboard && window.ClipboardItem) {
    const blob = textPromise.then((text) => new Blob([text], { type: "text/plain" }));
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  }
  const text = await textPromise;
  // On plain HTTP there is no navigator.clipboard.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) throw new Error("The browser refused.");
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  button.dataset.label ??= button.textContent;
  // The button keeps its size, so that nothing beside it moves.
  const { width, height } = button.getBoundingClientRect();
  Object.assign(button.style, { width: `${width}px`, height: `${height}px` });
  try {
    await writeToClipboard(textFor(button));
    button.textContent = "Copied ✓";
  } catch {
    button.textContent = "Not copied";
  }
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});
