// Shows the current announcement, from the page, a redraw or the stream, until it ends or is hidden.

import { readOut } from "./announce.js";
import { region, shown } from "./region.js";

const banner = document.getElementById("banner");
const HIDDEN = "hidden-announcement";

/** @returns {Banner | null} */
const rendered = () => JSON.parse(shown().banner ?? "null");

let current = rendered();
let endsAt = 0;
let timer = 0;
let newest = current?.id ?? 0; // An undo can bring back an older one, which is no news.
let toldAt = 0; // The revision of the stream's last word on it.
let hidden = 0;
try {
  hidden = Number(localStorage.getItem(HIDDEN));
} catch {
  // Storage is denied, so hiding lasts for this page.
}

function fill() {
  clearTimeout(timer);
  const isOnTheWall = document.body.matches(".projector");
  const isShown = current !== null && Date.now() < endsAt && (isOnTheWall || current.id !== hidden);
  banner.hidden = !isShown;
  document.documentElement.classList.toggle("announcing", isShown);
  if (!isShown) return;
  banner.querySelector(".words").textContent = current.text;
  banner.querySelector(".sent span").textContent = current.time;
  document.getElementById("earlier-announcements")?.removeAttribute("hidden");
  timer = setTimeout(draw, endsAt - Date.now());
}

function draw() {
  if (current || !banner.hidden) tapGuard.around(fill);
}

/** @param {Banner | null} next */
function show(next) {
  current = next;
  endsAt = Date.now() + (next?.secondsLeft ?? 0) * 1000;
  draw();
  if (!next || next.id <= newest) return;
  newest = next.id;
  readOut(`${banner.getAttribute("aria-label")}: ${next.text}`);
  region.dispatchEvent(new Event("announced"));
}

region.addEventListener("banner", ({ detail }) => {
  toldAt = detail.revision;
  show(detail.banner);
});
// A redraw that was asked for before the news can arrive after it.
region.addEventListener("redrawn", () => Number(shown().revision) >= toldAt && show(rendered()));
document.addEventListener("visibilitychange", draw); // Timers stand still while a phone sleeps.

banner.querySelector("button").addEventListener("click", () => {
  hidden = current.id;
  draw();
  try {
    localStorage.setItem(HIDDEN, String(hidden));
  } catch {
    // As above.
  }
});

show(current);
