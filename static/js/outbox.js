// A report is saved on the phone first, and sent until the server has answered it.

import { drawSoon } from "./live.js";
import { redraw, region } from "./region.js";
import { submission, timeLimit } from "./requests.js";

/** @typedef {{ fields: Record<string, string>, words: string, refusal?: string }} SavedReport */

const RETRY_MS = { first: 1000, most: 15_000 };
const RECEIVED_SHOWN_MS = 5000;
const MAX_REJECTIONS = 3;

const outbox = document.getElementById("outbox");
const storageKey = `reports:${outbox.dataset.owner}`;

// Where a browser denies storage, reports last as long as the page.
/** @type {SavedReport[] | null} */
let unstored = null;

/** @returns {SavedReport[]} */
function saved() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(storageKey)) ?? [];
  } catch {
    return [];
  }
}

/** @param {SavedReport[]} reports */
function save(reports) {
  try {
    localStorage.setItem(storageKey, JSON.stringify(reports));
  } catch {
    unstored = reports;
  }
  showSaved();
}

const waiting = () => saved().filter((report) => !report.refusal);

/** @param {string} state @param {SavedReport | null} report */
function show(state, report, detail = "") {
  const notice = outbox.querySelector(`[data-state=${state}]`);
  tapGuard.around(() => {
    notice.hidden = !report;
    notice.querySelector("q").textContent = report?.words ?? "";
    notice.querySelector("span")?.replaceChildren(detail);
  });
}

function showSaved() {
  const refused = saved().find((report) => report.refusal);
  show("waiting", waiting().pop());
  show("refused", refused, refused?.refusal);
}

let rejections = 0;

/** The server's answer, or null if the report has to be sent again. @param {SavedReport} report */
async function post({ fields }) {
  const body = new URLSearchParams(fields);
  // The saved token may be older than the cookie that it has to match.
  body.set("csrfmiddlewaretoken", document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "");
  try {
    const options = { method: "POST", body, headers: { Accept: "application/json" }, signal: timeLimit(15_000) };
    const response = await fetch(outbox.dataset.action, options);
    if (![403, 404].includes(response.status)) {
      const answer = await response.json(); // Fails on a proxy's error and on a venue's sign-in page.
      return answer.refusal || answer.received === fields.key ? answer : null;
    }
    if (++rejections >= MAX_REJECTIONS) return { refusal: outbox.querySelector("[data-expired]").textContent };
    await redraw(); // Brings a new cookie.
  } catch {
    // Not sent yet.
  }
  return null;
}

/** @param {SavedReport} report @param {{ stray: string }} answer */
function showReceipt(report, { stray }) {
  show("received", report, stray);
  const hide = () => show("received", null);
  if (!region.querySelector(".place")) return setTimeout(hide, RECEIVED_SHOWN_MS);
  region.addEventListener("redrawn", hide, { once: true }); // The page itself then says where it stands.
  drawSoon();
}

// The scores or places are still in their fields, so only the wrong one has to be typed again.
function reopenNumbers() {
  const panel = region.querySelector(".numbers")?.closest("details");
  if (panel) tapGuard.around(() => (panel.open = true));
}

let isSending = false;
let failures = 0;
let timer = 0;

async function send() {
  const [report] = waiting();
  if (isSending || !report) return;
  clearTimeout(timer);
  isSending = true;
  const answer = await post(report);
  isSending = false;
  if (!answer) {
    timer = setTimeout(send, Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.most) * (0.5 + Math.random()));
    return;
  }
  failures = rejections = 0;
  const others = saved().filter(({ fields }) => fields.key !== report.fields.key);
  save(answer.refusal ? [...others, { ...report, refusal: answer.refusal }] : others);
  if (!answer.refusal) showReceipt(report, answer);
  else reopenNumbers();
  send();
}

/** @param {HTMLButtonElement} submitter */
function wordsFor(submitter) {
  const typed = submitter.name ? [] : [...submitter.closest("details").querySelectorAll("input")];
  const parts = typed.filter((input) => input.checked || !["checkbox", "radio"].includes(input.type)).map((input) =>
    input.dataset.words ?? input.labels[0].textContent.trim() + (input.type === "checkbox" ? "" : ` ${input.value}`));
  return (parts.join(", ") || submitter.textContent).replace(/\s+/g, " ").trim();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id !== "report") return;
  event.preventDefault();
  const { submitter, values } = submission(event);
  const fields = Object.fromEntries(values);
  // A key for each tap, since a page with no connection is not redrawn between two.
  fields.key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  // The latest word on a table replaces one that has not gone yet.
  save([...waiting().filter((report) => report.fields.pod !== fields.pod), { fields, words: wordsFor(submitter) }]);
  form.querySelector(":focus")?.blur();
  for (const panel of form.querySelectorAll("details")) panel.open = false;
  form.querySelector("summary")?.focus({ preventScroll: true });
  send();
});

// On a small phone the results open below the screen's edge. A smooth scroll would move them under a finger.
document.addEventListener("toggle", ({ target }) => {
  if (target.matches(".report[open]")) target.scrollIntoView({ block: "nearest" });
}, { capture: true });

outbox.querySelector("button").addEventListener("click", () => save(waiting()));
region.addEventListener("reachable", send);
window.addEventListener("online", send);
window.addEventListener("storage", showSaved); // Another tab has sent it.
showSaved();
send();
