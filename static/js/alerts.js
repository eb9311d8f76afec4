// Vibrates or chimes for a player's news, if they ask. It hears only what the page does, so nothing while hidden.
// An element with data-alert rings once for each value that the page has not had before.

import { region, shown } from "./region.js";

const STORED = "alerts";
const BUZZES_MS = [250, 120, 250];
const NOTES_HZ = [880, 1109, 1319];
const NOTE_SECONDS = { apart: 0.16, long: 0.7 };
const TOGETHER_MS = 1000; // News that comes together rings once.

const card = document.getElementById("alerts");
const badge = card.querySelector(".badge");
/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (card.querySelector(`[name=${name}]`));
const [vibrate, chime, tryIt] = ["vibrate", "chime", "try"].map(control);
const pushIsOn = card.querySelector("#push [data-when=on]"); // What push.js shows while it is.
const isPushed = () => pushIsOn?.hidden === false;

// Ringing

/** @type {AudioContext | null} */
let audio = null;
let isTapped = false; // A browser allows neither sound nor vibration before that.
let rungAt = 0;

function playChime() {
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS.apart;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.4, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS.long);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + NOTE_SECONDS.long);
  }
}

function ring() {
  // eslint-disable-next-line podium/browser-support -- Where there is none, its box cannot be ticked.
  if (vibrate.checked && isTapped) navigator.vibrate(BUZZES_MS);
  // Notes given to a suspended context would sound at the next tap, long after the news.
  if (chime.checked && audio?.state === "running") playChime();
}

function ringForNews() {
  // A notification rings even over an open page, so the page leaves it to that.
  if (document.hidden || isPushed() || Date.now() - rungAt < TOGETHER_MS) return;
  rungAt = Date.now();
  ring();
}

// The card

function sayState() {
  const isOn = vibrate.checked || chime.checked || isPushed();
  const isAsleep = isOn && !isPushed() && (!isTapped || (chime.checked && audio?.state !== "running"));
  const [state, tone] = isAsleep ? ["asleep", "warn"] : isOn ? ["on", "good"] : ["off", "quiet"];
  if (badge.textContent !== badge.dataset[state]) badge.textContent = badge.dataset[state];
  badge.className = `badge ${tone}`;
  tryIt.disabled = !isOn;
}

/** Call it on every tap, since an iPhone suspends the sound again whenever it locks. */
async function wake() {
  isTapped = true;
  if (chime.checked) {
    audio ??= Object.assign(new AudioContext(), { onstatechange: sayState });
    await audio.resume();
  }
  sayState();
}

vibrate.disabled = !("vibrate" in navigator);
try {
  const chosen = localStorage.getItem(STORED) ?? "";
  for (const box of [vibrate, chime]) box.checked = !box.disabled && chosen.includes(box.name);
} catch {
  // Storage is denied, so the choice lasts for this page.
}
sayState();
if (pushIsOn) {
  new MutationObserver(() => {
    tapGuard.around(() => (document.getElementById("page-alerts").hidden = isPushed()));
    sayState();
  }).observe(pushIsOn, { attributeFilter: ["hidden"] });
}

document.addEventListener("click", ({ isTrusted }) => isTrusted && wake(), { capture: true });
// An iPhone sends no click for a tap on plain text, unless something around it listens for one.
document.querySelector("main").addEventListener("click", () => {});
tryIt.addEventListener("click", () => wake().then(ring));
card.addEventListener("change", () => {
  sayState();
  try {
    localStorage.setItem(STORED, [vibrate, chime].filter((box) => box.checked).map((box) => box.name).join());
  } catch {
    // As above.
  }
});

// What is news

const alertsOnPage = () => [...region.querySelectorAll("[data-alert]")].map(({ dataset }) => dataset.alert);
const known = new Set(alertsOnPage());
const renderedSpot = () => region.querySelector(".place").dataset.spot;
let spot = renderedSpot(); // The round and the table. Not the names, which can be corrected.
/** @type {News | null} */
let rungAhead = null; // A pushed place, whose own redraw is still to come.

region.addEventListener("placed", ({ detail }) => {
  const { round, table, bye } = detail.place;
  const before = spot;
  spot = table !== null || bye ? `${round}|${table ?? ""}` : "";
  if (!spot || spot === before) return;
  rungAhead = detail;
  ringForNews();
});

region.addEventListener("redrawn", () => {
  if (Number(shown().revision) < (rungAhead?.revision ?? 0)) return;
  const fresh = alertsOnPage().filter((name) => !known.has(name));
  for (const name of fresh) known.add(name);
  spot = renderedSpot();
  const hasRung = rungAhead !== null && spot === `${rungAhead.place.round}|${rungAhead.place.table ?? ""}`;
  rungAhead = null;
  if (fresh.some((name) => !(hasRung && name.startsWith("place ")))) ringForNews();
});

region.addEventListener("announced", ringForNews);
