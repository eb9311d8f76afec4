// Vibrates or chimes on a player's pages, as they chose on My table.

import { region } from "./region.js";

const BUZZES_MS = [250, 120, 250];
const NOTES_HZ = [880, 1109, 1319];
const NOTE_SECONDS = { apart: 0.16, long: 0.7 };
const TOGETHER_MS = 1000; // News that comes together rings once.
const CHOSEN = "alerts";
const LATEST_TAB = "alerts-tab";
export const SEEN_PLACE = "alerts-place";

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(name) ?? "";
  } catch {
    return ""; // Storage is denied, so a choice lasts for this page.
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // As above.
  }
}

/** Of "vibrate", "chime" and "push". */
export const chosen = new Set(recall(CHOSEN).split(",").filter(Boolean));

/** @type {AudioContext | null} */
let audio = null;
let isTapped = false; // A browser allows neither sound nor vibration before that.
let isLatestTab = false;
let rungAt = 0;

// Notes given to a suspended context would sound at the next tap, long after the news.
const canChime = () => chosen.has("chime") && audio?.state === "running";
// A notification rings even over an open page, so the page leaves it to that.
export const isAsked = () => (chosen.has("vibrate") || chosen.has("chime")) && !chosen.has("push");
export const isAsleep = () => isAsked() && (!isTapped || (chosen.has("chime") && !canChime()));

function tellState() {
  // No hidden page may vibrate. One tab at most listens unseen, since a browser allows six connections.
  region.toggleAttribute("data-chimes-unseen", isAsked() && canChime() && isLatestTab);
  region.dispatchEvent(new Event("ringer"));
}

/** @param {string} name @param {boolean} isOn */
export function choose(name, isOn) {
  if (isOn) chosen.add(name);
  else chosen.delete(name);
  remember(CHOSEN, [...chosen].join());
  if (isTapped) wake();
  tellState();
}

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

export function ring() {
  // eslint-disable-next-line podium/browser-support -- Where there is none, its box cannot be ticked.
  if (chosen.has("vibrate") && isTapped && !document.hidden) navigator.vibrate(BUZZES_MS);
  if (canChime()) playChime();
}

export function ringForNews() {
  if (!isAsked() || Date.now() - rungAt < TOGETHER_MS) return;
  rungAt = Date.now();
  ring();
}

/** Call it on every tap, since an iPhone suspends the sound again whenever it locks. */
export async function wake() {
  isTapped = true;
  if (chosen.has("chime")) {
    audio ??= Object.assign(new AudioContext(), { onstatechange: tellState });
    await audio.resume();
  }
  tellState();
}

/** @param {boolean} isLatest */
function setLatestTab(isLatest) {
  isLatestTab = isLatest;
  if (isLatest && isAsked()) remember(LATEST_TAB, String(Math.random()));
  tellState();
}

setLatestTab(!document.hidden);
document.addEventListener("visibilitychange", () => document.hidden || setLatestTab(true));
window.addEventListener("storage", ({ key }) => key === LATEST_TAB && document.hidden && setLatestTab(false));
document.addEventListener("freeze", () => setLatestTab(false));

document.addEventListener("click", ({ isTrusted }) => isTrusted && wake(), { capture: true });
// An iPhone sends no click for a tap on plain text, unless something around it listens for one.
document.querySelector("main").addEventListener("click", () => {});

region.addEventListener("announced", ringForNews);
