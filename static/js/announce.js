// Tells screen readers what a redraw changed. The region is replaced whole, so it cannot be live itself.
// An element with data-announce is read out when its words are new. A selector there picks the parts to read.

import { region } from "./region.js";

const KEPT_MS = 20_000;
const announcer = document.getElementById("announcer");

/** @param {HTMLElement} element */
function wordsOf(element) {
  const parts = element.dataset.announce ? [...element.querySelectorAll(element.dataset.announce)] : [element];
  return parts.map((part) => part.textContent.replace(/\s+/g, " ").trim()).filter(Boolean).join(", ");
}

const onPage = () => new Set([...region.querySelectorAll("[data-announce]")].map(wordsOf));
let known = onPage();

/** @param {string} textContent */
export function readOut(textContent) {
  const line = announcer.appendChild(Object.assign(document.createElement("p"), { textContent }));
  setTimeout(() => line.remove(), KEPT_MS);
}

function announce() {
  const before = known;
  known = onPage();
  for (const words of known) if (!before.has(words)) readOut(words);
}

// After the other listeners, which may still change the page.
for (const name of ["redrawn", "placed"]) region.addEventListener(name, () => queueMicrotask(announce));
