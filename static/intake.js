// The ways into the draft: typing, pasting, and choosing or dropping files.
import { blobOf, dropOldAttachments, textOrAttachment } from "./attachment.js";
import { Refusal } from "./status.js";

/** Gives a function that waits for the files being read. */
export function wireIntake(form, fields, draft, status) {
  const sizes = JSON.parse(form.dataset.sizes);
  const fieldAt = (node) => fields.find((field) => field.element.contains(node));
  // Files are read in turn, so that of two for one box, the later wins.
  let reading = Promise.resolve();

  /** Read each `[field, file]`, and put them all in as one replacement. */
  function take(...pairs) {
    async function read() {
      const texts = {};
      for (const [field, file] of pairs) texts[field.name] = await textOrAttachment(file, file.name, sizes);
      draft.replace(texts);
      pairs[0][0].focus();
      dropOldAttachments(draft.texts);
    }
    reading = reading.then(read).catch((error) => status.refuse(error));
  }

  function takeFiles(field, files) {
    if (files.length === 1) return take([field, files[0]]);
    const pair = inputAndOutput([...files]);
    if (pair) return take([fields[0], pair[0]], [fields[1], pair[1]]);
    status.refuse(new Refusal(
      `None of those ${files.length} files was taken. Give each box its own file, ` +
      "or drop two whose names tell them apart, such as `1.in` and `1.out`."));
  }

  for (const field of fields) {
    field.box.addEventListener("input", () => draft.edit({ [field.name]: field.box.value }, { typed: true }));
    // The picker is emptied, so that the same file can be chosen again once it has changed.
    const takeChosen = () => {
      if (field.picker.files.length) take([field, field.picker.files[0]]);
      field.picker.value = "";
    };
    field.picker.addEventListener("change", takeChosen);
    takeChosen();
    field.remove.addEventListener("click", () => {
      draft.detach(field.name);
      field.focus();
    });
    field.download.addEventListener("click", (event) => {
      const attachment = draft.texts[field.name];
      if (attachment.href) return;
      event.preventDefault();
      blobOf(attachment).then((blob) => saveBlob(blob, field.download.download), (error) => status.refuse(error));
    });
  }

  // A browser freezes on pasting megabytes into a text box, so such a paste is taken as a file.
  document.addEventListener("paste", (event) => {
    const field = fieldAt(document.activeElement);
    const text = event.clipboardData.getData("text/plain");
    const files = text ? [new File([text], "Pasted text")] : event.clipboardData.files;
    const fitsInBox = text && files[0].size <= sizes.editable && document.activeElement === field?.box;
    if (!field || !files.length || fitsInBox) return;
    event.preventDefault();
    takeFiles(field, files);
  });

  // A file that is dropped anywhere but on the output is the input.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!form.isConnected || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      const target = fieldAt(event.target) ?? fields[0];
      for (const field of fields) field.element.classList.toggle("dropping", type === "dragover" && field === target);
      if (type === "drop") takeFiles(target, event.dataTransfer.files);
    });
  }

  dropOldAttachments(draft.texts);
  return () => reading;
}

function saveBlob(blob, name) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();
}

/** Two files as `[input, output]`, if their names say which is which. */
function inputAndOutput(files) {
  const lean = ({ name }) => {
    const words = name.toLowerCase().split(/[^a-z]+/);
    const says = (...options) => Number(options.some((option) => words.includes(option)));
    return says("out", "output", "ans", "answer") - says("in", "input");
  };
  if (files.length !== 2 || lean(files[0]) === lean(files[1])) return null;
  return files.sort((a, b) => lean(a) - lean(b));
}
