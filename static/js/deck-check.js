// Keeps a deck check's ticks in this browser. Each list's key names its text and its table.

import { region } from "./region.js";

const PREFIX = "deck-check:";
const KEPT_MS = 24 * 60 * 60 * 1000;

/** @param {Element} list */
const boxesOf = (list) => /** @type {HTMLInputElement[]} */ ([...list.querySelectorAll("[type=checkbox]")]);
/** @param {Element} list */
const tickedIn = (list) => boxesOf(list).filter((box) => box.checked).map((box) => box.id);
/** A line that was not understood counts as no card. @param {HTMLInputElement[]} boxes */
const cardsOf = (boxes) => boxes.reduce((sum, box) => sum + Number(box.dataset.copies ?? 0), 0);

// Where storage is denied or full, the ticks last for this page: a redraw carries them over.
let isStored = true;
/** @param {() => void} use */
function withStorage(use) {
  try {
    if (isStored) use();
  } catch {
    isStored = false;
  }
}

/** @param {HTMLElement} list */
function showProgress(list) {
  const boxes = boxesOf(list);
  const [ticked, all] = [cardsOf(boxes.filter((box) => box.checked)), cardsOf(boxes)];
  list.querySelector("[data-progress]").textContent = all ? `${ticked}/${all}` : "";
  list.classList.toggle("all-ticked", boxes.length > 0 && boxes.every((box) => box.checked));
  list.querySelector("[data-clears]")?.toggleAttribute("hidden", boxes.length === 0);
}

/** @param {HTMLElement} list */
function save(list) {
  withStorage(() => localStorage.setItem(PREFIX + list.dataset.list, JSON.stringify({ at: Date.now(), ticked: tickedIn(list) })));
  showProgress(list);
}

function restore() {
  for (const list of region.querySelectorAll("[data-list]")) {
    withStorage(() => {
      const ticked = new Set(JSON.parse(localStorage.getItem(PREFIX + list.dataset.list))?.ticked);
      for (const box of boxesOf(list)) box.checked = ticked.has(box.id);
    });
    showProgress(list);
  }
  region.querySelector("[data-prints]").hidden = false;
}

function forgetOld() {
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    if (Date.now() - JSON.parse(localStorage.getItem(key)).at > KEPT_MS) localStorage.removeItem(key);
  }
}

document.addEventListener("change", ({ target }) => {
  const list = target.closest("[data-list]");
  if (list) save(list);
});
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-prints]")) window.print();
  if (!target.closest("[data-clears]")) return;
  const list = target.closest("[data-list]");
  for (const box of boxesOf(list)) box.checked = false;
  save(list);
});
region.addEventListener("redrawn", restore);
window.addEventListener("storage", restore); // Another tab has ticked something.
window.addEventListener("pageshow", restore);
withStorage(forgetOld);
tapGuard.around(restore);
