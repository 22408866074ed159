// The generator puts its test into the draft, without leaving the page.
import { textOrAttachment } from "./attachment.js";
import { refusalOf, request } from "./upload.js";

/** `use(test)` takes the test. Without it, the generator opens a new page, as it does without scripts. */
export function wireGenerator(generator, sizes, status, use) {
  const { family, size, cases } = generator.elements;

  // A blank size stands for the family's own. A family that has none is always at the limits.
  const familySize = () => family.selectedOptions[0].dataset.size;
  function showFamily() {
    size.placeholder = familySize() ?? size.max;
    for (const control of [size, cases]) control?.toggleAttribute("disabled", !familySize());
  }
  family.addEventListener("change", showFamily);
  addEventListener("pageshow", showFamily);

  async function generate(signal) {
    const query = new URLSearchParams(new FormData(generator));
    if (familySize()) query.set("size", size.value || familySize());
    const reply = await request(`${generator.dataset.api}?${query}`, null, signal, status);
    if (reply.status !== 200) throw refusalOf(reply);
    const test = await textOrAttachment(new Blob([reply.responseText]), "Generated test", sizes);
    if (!signal.aborted) use(test);
  }

  if (!use) return;
  generator.addEventListener("submit", (event) => {
    event.preventDefault();
    status.run("Generating…", generate);
  });
}
