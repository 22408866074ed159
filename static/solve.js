// Solve posts the draft. The page stays until there is a result to go to, so an error or a lost
// connection loses nothing.
import { wireRings } from "./ring.js";
import { jsonOf, pageOf, refusalOf, sendDraft } from "./upload.js";

export function wireSolve(form, draft, status, filesAreIn) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const action = event.submitter?.getAttribute("formaction") ?? form.action;
    await filesAreIn();
    if (status.submit.disabled) return; // Ctrl+Enter, while a request is under way
    status.run("Solving…", async (signal) => {
      const reply = await sendDraft(form, action, draft.texts, signal, status);
      const { link } = jsonOf(reply);
      if (link) return leaveFor(link, signal);
      const page = pageOf(reply);
      if (page.querySelector("#solve #alert")) status.adopt(page.getElementById("alert"));
      else if (page.querySelector("main#main") && !page.querySelector("#reason")) showUnlinked(page);
      else throw refusalOf(reply);
    });
  });
}

/** Go to a page of this site. The promise is never kept, so the progress shows until that has loaded. */
function leaveFor(link, signal) {
  // Behind a proxy, the server may be wrong about its own scheme and host.
  const { pathname, search } = new URL(link, location);
  location.assign(pathname + search);
  signal.addEventListener("abort", () => window.stop());
  return new Promise(() => {});
}

/** A result without a link, or a question, has no address to go to. It stands in for the form until Back. */
function showUnlinked(page) {
  const views = {
    form: [document.querySelector("main"), document.title],
    result: [page.querySelector("main"), page.title],
  };
  function showView() {
    if (!history.state) return; // a jump within the page
    const [main, title] = views[history.state];
    document.querySelector("main").replaceWith(main);
    document.title = title;
  }
  history.replaceState("form", "");
  history.pushState("result", "");
  window.onpopstate = showView;
  showView();
  scrollTo(0, 0);
  wireRings();
}
