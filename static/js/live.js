// Keeps the page in step with its event or season: by a stream, and by polling while there is none.

import { loadAfresh, redraw, region, shown } from "./region.js";
import { timeLimit } from "./requests.js";
import { isInUse } from "./unfinished.js";

const POLL_MS = 5000;
const SILENCE_MS = 40_000; // The server pings every 15 s.
const FIRST_WORD_MS = 8000;
const RECONNECT_MS = { first: 2000, most: 30_000 };
const REST_MS = 750; // The least time between two redraws.
const RETRY_MS = 3000;
const AGED_MS = 60_000;

/** @param {number} ms */
const jittered = (ms) => ms * (0.5 + Math.random());
const revision = () => Number(shown().revision);
// A page with nothing to redraw, such as a form, listens only for announcements, and says nothing of the stream.
const isLive = region.firstElementChild.childElementCount > 0;
const isResting = () => document.hidden && !region.hasAttribute("data-chimes-unseen");

// Redrawing

let wanted = 0; // The revision that the page has been told of.
let isOwed = false; // A redraw is due whatever the revision.
let isUrgent = false; // The player's place has changed, which waits for no typing or open panel.
let drawnAt = Date.now();
/** @type {{ at: number, timer: number } | null} */
let due = null;
let isDrawing = false;

const isBehind = () => isOwed || wanted > revision();
const mustWait = () => isInUse(region) && !isUrgent;

/** However much news comes meanwhile, there is one redraw, at the earliest time asked for. @param {number} ms */
function drawIn(ms) {
  const at = Math.max(Date.now() + ms, drawnAt + REST_MS);
  if (due && due.at <= at) return;
  clearTimeout(due?.timer);
  due = { at, timer: setTimeout(draw, at - Date.now()) };
}

async function draw() {
  due = null;
  // Unseen, only a player's own page is worth fetching: it rings for what it then shows.
  if (!isBehind() || (shown().place ? isResting() : document.hidden)) return;
  if (isDrawing || mustWait()) return drawIn(REST_MS);
  isDrawing = true;
  await redraw(mustWait);
  isDrawing = false;
  if (isBehind() && !due) drawIn(mustWait() ? REST_MS : jittered(RETRY_MS));
}

export function drawSoon(ms = 0) {
  isOwed = true;
  drawIn(ms);
}

// A player's page is not told of standings, so while it shows them as being updated it asks, ever more rarely.
let standingsTimer = 0;
let timesAsked = 0;
/** @type {string | undefined} */
let askedFor;
function awaitStandings() {
  clearTimeout(standingsTimer);
  if (!shown().place || !region.querySelector(".updating")) {
    timesAsked = 0;
    return;
  }
  const { askAgain = 1, address } = document.getElementById("standing").dataset;
  if (address !== askedFor) timesAsked = 0; // The address names the change that is awaited.
  askedFor = address;
  const wait = jittered(Math.min(Number(askAgain) * 1000 * 2 ** timesAsked++, AGED_MS));
  if (address) standingsTimer = setTimeout(() => redrawStanding(address), wait);
  else drawSoon(wait);
}

/** @param {string} address */
async function redrawStanding(address) {
  const part = document.getElementById("standing");
  try {
    const response = await fetch(address, { signal: timeLimit(10_000) });
    const text = await response.text();
    if (response.ok && part.isConnected) await tapGuard.around(() => (part.outerHTML = text));
  } catch {
    // It is asked for again.
  }
  awaitStandings();
}

region.addEventListener("redrawn", () => {
  drawnAt = Date.now();
  position = shown().position;
  isOwed = false;
  isUrgent &&= isBehind();
  if (!isBehind()) {
    clearTimeout(due?.timer);
    due = null;
  }
  awaitStandings();
});

let crowdedUntil = 0;
/** @param {News} news */
function hear(news) {
  const isOwnPage = Boolean(shown().place);
  if (news.place && !isOwnPage) region.dispatchEvent(new CustomEvent("placed", { detail: news }));
  if (news.revision <= revision()) return;
  if ("banner" in news) region.dispatchEvent(new CustomEvent("banner", { detail: news }));
  if (!isLive || (news.bannerOnly && !region.querySelector("[data-lists-announcements]"))) return;
  wanted = Math.max(wanted, news.revision);
  if (news.place && isOwnPage) {
    isUrgent = true;
    region.dispatchEvent(new CustomEvent("placed", { detail: news }));
  }
  // One turn per spread: in a burst, drawing lots again and again would favour the early moments.
  const now = Date.now();
  const spread = news.spread * 1000;
  if (due && due.at <= now + 2 * spread && !news.place) return;
  const wait = news.place ? 0 : Math.min(Math.max(0, crowdedUntil - now), spread);
  crowdedUntil = now + wait + spread;
  drawIn(wait + Math.random() * spread);
}

// Listening

let position = shown().position;
/** @type {EventSource | null} */
let source = null;
let failures = 0;
let session = 0; // Counts up whenever polling stops, so that a late answer does not start it again.
let isPolling = false;
/** @type {Record<string, number>} */
const timers = {};

/** @param {string} name @param {number} ms @param {() => void} action */
function after(name, ms, action) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(action, ms);
}

/** @param {"streaming" | "polling" | "offline"} state */
function say(state) {
  region.dataset.state = state;
  if (!isLive) return;
  tapGuard.around(() => {
    document.getElementById("polling").hidden = state !== "polling";
    document.getElementById("connection").hidden = state !== "offline";
  });
  if (state !== "offline") region.dispatchEvent(new Event("reachable"));
}

const place = () => shown().place ?? region.dataset.seenPlace ?? "";
const query = () => new URLSearchParams({ ticket: shown().ticket, position, place: place() });

function stopPolling() {
  clearTimeout(timers.poll);
  session += 1;
  isPolling = false;
}

function stop() {
  source?.close();
  stopPolling();
  Object.values(timers).forEach(clearTimeout);
}

function end() {
  stop();
  if (isLive) loadAfresh();
}

function connect() {
  source?.close();
  source = new EventSource(`${shown().stream}?${query()}`);
  const alive = () => {
    failures = 0;
    stopPolling();
    after("stream", SILENCE_MS, lose);
    if (region.dataset.state !== "streaming") say("streaming");
  };
  source.addEventListener("ping", alive);
  source.addEventListener("news", ({ data }) => {
    alive();
    hear(JSON.parse(data));
  });
  source.addEventListener("ended", end);
  source.addEventListener("error", lose);
  after("stream", FIRST_WORD_MS, lose);
}

// The browser's own reconnecting would bring a whole room back at once, and gives up after a 503.
function lose() {
  source.close();
  after("stream", jittered(Math.min(RECONNECT_MS.first * 2 ** failures++, RECONNECT_MS.most)), connect);
  if (!isPolling) after("poll", jittered(RECONNECT_MS.first / 2), poll);
  isPolling = true;
}

async function poll() {
  const began = session;
  let answer = null;
  try {
    const response = await fetch(`${region.dataset.pulse}?${query()}`, { signal: timeLimit(10_000) });
    answer = response.redirected || response.status === 404 ? { ended: true } : await response.json();
  } catch {
    // Said below.
  }
  if (began !== session) return;
  if (answer?.ended) return end();
  say(answer ? "polling" : "offline");
  if (answer) position = answer.position;
  if (answer?.news) hear(answer.news);
  after("poll", jittered(POLL_MS), poll);
}

function start() {
  stop();
  if (isResting()) return;
  connect();
  if (isBehind()) drawIn(0);
}

if (isLive || document.getElementById("banner")) {
  // A browser allows six connections to a server, so only a page that is being looked at, or can chime, holds one.
  document.addEventListener("visibilitychange", () => {
    // Other tables' results move a player's rank, and their page is not told.
    if (shown().place && Date.now() - drawnAt > AGED_MS) isOwed = true;
    start();
  });
  region.addEventListener("ringer", () => isResting() && stop());
  window.addEventListener("pagehide", stop);
  window.addEventListener("pageshow", ({ persisted }) => persisted && start());
  window.addEventListener("online", start);
  window.addEventListener("offline", () => isResting() || lose());
  start();
  awaitStandings();
}
