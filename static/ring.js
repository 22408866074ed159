// The user chooses a value on a ring, by pointer, arrow key or number. We compare the values after it with its set.

const RING_LISTED = 12;

/** Return the values that follow `value` on a ring, sorted. They are as many as its set holds. */
function valuesAfter(order, value) {
  const start = order.indexOf(value) + 1;
  return [...order, ...order].slice(start, start + value - 1).sort((a, b) => a - b);
}

function describeArc(value, intruders, lacking) {
  const listed = (values) =>
    values.slice(0, RING_LISTED).join(", ") + (values.length > RING_LISTED ? ` and ${values.length - RING_LISTED} more` : "");
  if (value === 1) return "The value 1 has no set, so there is nothing to check after 1.";
  const subject = value === 2 ? "The value after 2" : `The ${value - 1} values after ${value}`;
  if (!intruders.length) return `${subject} ${value === 2 ? "matches" : "match"} the set of ${value}.`;
  return `${subject} should match the set of ${value}. Extra: ${listed(intruders)}. Missing: ${listed(lacking)}.`;
}

function wireRing(ring) {
  const order = ring.dataset.order.split(" ").map(Number);
  // Our circle was checked against every set, so the input's sets can be read off it.
  const answer = ring.dataset.answer?.split(" ").map(Number) ?? order;
  const n = order.length;
  const [svg, arc, input] = ["svg", ".arc", "input"].map((selector) => ring.querySelector(selector));
  let chosen = order.indexOf(Number(input.defaultValue));

  function placeAt(position) {
    const angle = (360 * position) / n;
    return `rotate(${angle}) translate(0 -${arc.getAttribute("r")}) rotate(${-angle})`;
  }

  /** Fill a list with values. Mark and return the values that are not in `others`. */
  function compare(selector, values, others) {
    const known = new Set(others);
    const marked = values.map((value) => (known.has(value) ? value : `<mark>${value}</mark>`));
    ring.querySelector(selector).innerHTML = marked.join(" ") || "(none)";
    return values.filter((value) => !known.has(value));
  }

  function choose(position) {
    chosen = (position + n) % n;
    const value = order[chosen];
    const [after, given] = [valuesAfter(order, value), valuesAfter(answer, value)];
    const [intruders, lacking] = [compare("[data-after]", after, given), compare("[data-given]", given, after)];
    ring.querySelector("[data-finding]").textContent = describeArc(value, intruders, lacking);
    for (const place of ring.querySelectorAll("[data-value]")) place.textContent = value;

    const drawn = after.length && Math.max(after.length, n / 200); // so that the shortest arcs show
    arc.setAttribute("stroke-dasharray", `${drawn} ${n - drawn}`);
    arc.setAttribute("stroke-dashoffset", -0.5 - chosen);
    svg.querySelectorAll(".node").forEach((node, at) => {
      node.classList.toggle("chosen", at === chosen);
      node.classList.toggle("bad", intruders.includes(order[at]));
    });
    if (svg.querySelector(".pin")) {
      const dot = (each) => `<circle class="bad" r="4" transform="${placeAt(order.indexOf(each))}"/>`;
      svg.querySelector(".intruders").innerHTML = intruders.slice(0, 60).map(dot).join("");
      svg.querySelector(".hand").setAttribute("transform", `rotate(${(360 * chosen) / n})`);
    }
    svg.setAttribute("aria-valuenow", chosen + 1);
    svg.setAttribute("aria-valuetext", `value ${value}`);
    input.value = value;
  }

  // A number out of range becomes the nearest value, and a box left empty gets its value back.
  input.addEventListener("input", () => {
    if (input.value) choose(order.indexOf(Math.min(Math.max(Math.round(input.valueAsNumber), 1), n)));
  });
  input.addEventListener("blur", () => choose(chosen));
  addEventListener("pageshow", () => choose(chosen));
  svg.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    choose(chosen + step);
  });
  function point(event) {
    const box = svg.getBoundingClientRect();
    const x = event.clientX - box.left - box.width / 2;
    const y = event.clientY - box.top - box.height / 2;
    choose(Math.round((Math.atan2(x, -y) / (2 * Math.PI)) * n));
  }
  svg.addEventListener("click", point);
  svg.addEventListener("mousemove", (event) => event.buttons && point(event));

  const slider = { role: "slider", tabindex: 0, "aria-valuemin": 1, "aria-valuemax": n };
  for (const [name, value] of Object.entries(slider)) svg.setAttribute(name, value);
  choose(chosen);
}

document.querySelectorAll(".ring:not([data-order='1'])").forEach(wireRing);
