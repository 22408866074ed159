// <button data-copy="ID"> copies that element's text, or with data-from="ID", what that link leads to.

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

async function write(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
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
  button.textContent = await textFor(button).then(write).then(() => "Copied ✓", () => "Could not copy");
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});
