// The picture of `circle`. The user chooses a value on the ring, by pointer, arrow key or number.
// We compare the values after that value with its set. templates/circle/picture.html draws the ring.

const MAX_LISTED = 12;
const MAX_DOTS = 60;

/** Return the values that follow `value` on a ring, sorted. There are as many as its set has. */
function valuesAfter(order, value) {
  const start = order.indexOf(value) + 1;
  return [...order, ...order].slice(start, start + value - 1).sort((a, b) => a - b);
}

/** Say, as HTML, whether the values after `value` match its set. */
function describeArc(value, extra, missing) {
  const listed = (values) =>
    values.slice(0, MAX_LISTED).join(", ") + (values.length > MAX_LISTED ? ` and ${values.length - MAX_LISTED} more` : "");
  if (value === 1) return "The value 1 has no set, so there is nothing to check after 1.";
  const subject = value === 2 ? "The value after 2" : `The ${value - 1} values after ${value}`;
  const set = `<var>S</var><sub>${value}</sub>`;
  if (!extra.length) return `${subject} ${value === 2 ? "matches" : "match"} ${set}.`;
  const difference = `Your circle has ${listed(extra)} there, instead of ${listed(missing)}.`;
  return `${subject} ${value === 2 ? "does" : "do"} not match ${set}. ${difference}`;
}

function makeInteractive(ring) {
  const order = ring.dataset.order.split(" ").map(Number);
  // Our answer matches every set, so we can compute the input's sets from the answer.
  const answer = ring.dataset.answer?.split(" ").map(Number) ?? order;
  const n = order.length;
  const svg = ring.querySelector("svg");
  const arc = ring.querySelector(".arc");
  const input = ring.querySelector("input");
  let chosen = order.indexOf(Number(input.defaultValue));

  /** Return the SVG transform that moves a shape to a position on the ring. */
  function placeAt(position) {
    const angle = (360 * position) / n;
    return `rotate(${angle}) translate(0 -${arc.getAttribute("r")}) rotate(${-angle})`;
  }

  /** Fill a list with values. Highlight and return the values that are not in `others`. */
  function compare(selector, values, others) {
    const known = new Set(others);
    const shown = values.map((value) => (known.has(value) ? value : `<mark>${value}</mark>`));
    ring.querySelector(selector).innerHTML = shown.join(" ") || "(none)";
    return values.filter((value) => !known.has(value));
  }

  function choose(position) {
    chosen = (position + n) % n;
    const value = order[chosen];
    const after = valuesAfter(order, value);
    const given = valuesAfter(answer, value);
    const extra = compare("[data-after]", after, given);
    const missing = compare("[data-given]", given, after);
    ring.querySelector("[data-finding]").innerHTML = describeArc(value, extra, missing);
    for (const place of ring.querySelectorAll("[data-value]")) place.textContent = value;

    const arcLength = after.length && Math.max(after.length, n / 200); // A very short arc would be invisible.
    arc.setAttribute("stroke-dasharray", `${arcLength} ${n - arcLength}`);
    arc.setAttribute("stroke-dashoffset", -0.5 - chosen);
    svg.querySelectorAll(".node").forEach((node, at) => {
      node.classList.toggle("chosen", at === chosen);
      node.classList.toggle("bad", extra.includes(order[at]));
    });
    if (svg.querySelector(".pin")) {
      const dot = (each) => `<circle class="bad" r="4" transform="${placeAt(order.indexOf(each))}"/>`;
      svg.querySelector(".extra-values").innerHTML = extra.slice(0, MAX_DOTS).map(dot).join("");
      svg.querySelector(".hand").setAttribute("transform", `rotate(${(360 * chosen) / n})`);
    }
    svg.setAttribute("aria-valuenow", chosen + 1);
    svg.setAttribute("aria-valuetext", `value ${value}`);
    input.value = value;
  }

  // A number out of range becomes the nearest value, and a box left empty gets its value back.
  input.addEventListener("input", () => {
    if (!input.value) return;
    const value = Math.min(Math.max(Math.round(input.valueAsNumber), 1), n);
    choose(order.indexOf(value));
  });
  input.addEventListener("blur", () => choose(chosen));
  addEventListener("pageshow", () => choose(chosen));
  svg.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    choose(chosen + step);
  });
  function chooseAtPointer(event) {
    const box = svg.getBoundingClientRect();
    const x = event.clientX - box.left - box.width / 2;
    const y = event.clientY - box.top - box.height / 2;
    choose(Math.round((Math.atan2(x, -y) / (2 * Math.PI)) * n));
  }
  svg.addEventListener("click", chooseAtPointer);
  svg.addEventListener("mousemove", (event) => event.buttons && chooseAtPointer(event));

  const slider = { role: "slider", tabindex: 0, "aria-valuemin": 1, "aria-valuemax": n };
  for (const [name, value] of Object.entries(slider)) svg.setAttribute(name, value);
  choose(chosen);
}

document.querySelectorAll(".ring:not([data-order='1'])").forEach(makeInteractive);
