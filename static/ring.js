// Choosing a value of a ring, by pointer, arrow key or number, lights up the arc that follows it.

const LISTED = 12;

export function wireRings() {
  for (const ring of document.querySelectorAll(".ring")) wire(ring);
}

function wire(ring) {
  const order = ring.dataset.order.split(" ").map(Number);
  const n = order.length;
  const svg = ring.querySelector("svg");
  const input = ring.querySelector("input");
  let chosen = order.indexOf(input.valueAsNumber);

  function choose(position) {
    chosen = (position + n) % n;
    const value = order[chosen];
    const after = [...order, ...order].slice(chosen + 1, chosen + value);
    const more = after.length > LISTED ? ` and ${after.length - LISTED} more` : "";
    const arc = svg.querySelector(".arc");
    arc.setAttribute("stroke-dasharray", `${after.length} ${n - after.length}`);
    arc.setAttribute("stroke-dashoffset", -0.5 - chosen);
    svg.querySelector(".pin")?.setAttribute(
      "transform", `rotate(${(360 * chosen) / n}) translate(0 -${arc.getAttribute("r")})`);
    svg.querySelectorAll(".node").forEach((node, at) => node.classList.toggle("chosen", at === chosen));
    svg.setAttribute("aria-valuenow", chosen + 1);
    svg.setAttribute("aria-valuetext", `value ${value}`);
    for (const place of ring.querySelectorAll("[data-value], .centre")) place.textContent = value;
    ring.querySelector("[data-arc]").textContent = after.slice(0, LISTED).join(", ") + more || "no set to check";
    ring.querySelector("[data-set]")?.toggleAttribute("hidden", value === 1);
    input.value = value;
  }

  input.addEventListener("input", () => {
    if (order.includes(input.valueAsNumber)) choose(order.indexOf(input.valueAsNumber));
  });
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

wireRings();
