// Shows a player their new table straight from the news of it, without asking the server.

import { region, shown } from "./region.js";

const template = /** @type {HTMLTemplateElement} */ (document.getElementById("pushed-place"));
/** @type {News | null} */
let latest = null;

/** @param {Place} place */
function drawNoTable({ bye }) {
  return Object.assign(document.createElement("h1"), { textContent: template.dataset[bye ? "bye" : "noTable"] });
}

/** @param {Place} place */
function drawTable({ table, seat, names, sides }) {
  const drawing = document.importNode(template.content, true);
  drawing.querySelector(".table-number").textContent = String(table);
  const seatNumber = drawing.querySelector(".seat-number");
  seatNumber.textContent = sides[seat - 1] ?? seatNumber.textContent.replace("{seat}", String(seat));
  const blank = drawing.querySelector("li");
  blank.replaceWith(...names.map((name, index) => {
    const line = document.importNode(blank, true);
    line.classList.toggle("mine", index + 1 === seat);
    line.querySelector(".seat").textContent = sides[index] ?? String(index + 1);
    line.querySelector(".seat").classList.toggle("side", index in sides);
    line.querySelector(".name").textContent = name;
    return line;
  }));
  return drawing;
}

function show() {
  if (!latest || latest.revision <= Number(shown().revision) || latest.place.key === shown().place) return;
  const { place } = latest;
  const card = region.querySelector(".place");
  card.querySelector(".round-title").textContent = place.round;
  card.replaceChildren(card.firstElementChild, place.table === null ? drawNoTable(place) : drawTable(place));
  document.getElementById("report")?.remove(); // It is about the old table.
  shown().place = place.key;
  card.scrollIntoView({ block: "nearest" });
}

region.addEventListener("placed", ({ detail }) => {
  latest = detail;
  tapGuard.around(show);
});
// A redraw that was asked for before the news can arrive after it.
region.addEventListener("redrawn", show);
