// Redraws the page's live region, from a fresh copy of the page or from the answer to one of its forms.

import { complain } from "./forms.js";
import { submission, timeLimit } from "./requests.js";
import { rememberUnfinished } from "./unfinished.js";

export const region = document.getElementById("live");
export const shown = () => region.querySelector("#live-content").dataset;

const messages = document.getElementById("messages");
const errors = () => [...messages.querySelectorAll(".error")];

const TIMEOUT_MS = 20_000;

/** @param {Response} response */
const isPage = (response) => response.ok || response.status === 400;

/** Not the sign-in form, say, nor another page that a form leads to. @param {Response} response @param {string} text */
function isThisPage(response, text) {
  const isElsewhere = response.redirected && new URL(response.url).pathname !== location.pathname;
  return isPage(response) && !isElsewhere && text.includes(shown().ticket);
}

/** A form that outlives redraws needs the new token, or the server takes it for a repeat. @param {string} text */
function renewTokens(text) {
  const token = text.match(/name="csrfmiddlewaretoken" value="(\w+)"/)?.[1];
  for (const field of token ? region.querySelectorAll("[name=csrfmiddlewaretoken]") : []) field.setAttribute("value", token);
}

/** @param {string} text @param {{ form: HTMLFormElement, status: number }} [answering] */
function swap(text, answering) {
  const earlier = errors();
  const restore = rememberUnfinished(region);
  const scrolled = [...region.querySelectorAll("[data-scrolls]")].map(({ id, scrollLeft }) => ({ id, left: scrollLeft }));
  htmx.swap(region, text, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 }, { select: "#live-content" });
  renewTokens(text);
  for (const { id, left } of scrolled) document.getElementById(id)?.scrollTo({ left });
  const isRefused = answering?.status === 400 || errors().some((notice) => !earlier.includes(notice));
  restore(isRefused ? null : answering?.form);
  region.dispatchEvent(new Event("redrawn"));
}

// One request at a time: the server hands over messages in a cookie, which two at once would overwrite.
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {AbortController | null} */
let redrawing = null;
let unanswered = 0;

/**
 * The answer is dropped if, by the time it arrives, the visitor has begun something that it must wait for.
 * @param {() => boolean} [mustWait]
 */
export function redraw(mustWait) {
  return (queue = queue.then(async () => {
    const attempt = (redrawing = new AbortController());
    const timer = setTimeout(() => attempt.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(location.href, { signal: attempt.signal });
      const text = await response.text();
      await tapGuard.around(() => {
        if (attempt.signal.aborted || mustWait?.()) return;
        if (isThisPage(response, text)) swap(text);
        else if (isPage(response) || [403, 404].includes(response.status)) loadAfresh();
      });
    } catch {
      // The caller tries again.
    } finally {
      clearTimeout(timer);
    }
  }));
}

/** Says why a form was turned away, on the page that still holds what was typed. @param {Response} response @param {string} text */
function explain(response, text) {
  const problem = new DOMParser().parseFromString(text, "text/html").getElementById("problem");
  if (problem) complain(`${problem.querySelector("h1").textContent}. ${problem.querySelector("p").textContent}`);
  else complain(messages.dataset.failed); // A proxy's error.
  if (response.status === 403) redraw(); // Brings a token that fits, or what the visitor's new role may do.
}

/** @param {string} address */
function offerSignIn(address) {
  const link = Object.assign(document.createElement("a"), { href: address, textContent: messages.dataset.signIn });
  complain(messages.dataset.signedOut).append(" ", link);
}

/** What was said of each form that got no answer, until the same is sent again. @type {Map<string, Element>} */
const failures = new Map();

/** @param {HTMLFormElement} form @param {string} address @param {URLSearchParams} body */
async function send(form, address, body) {
  const attempt = JSON.stringify([address, [...body].filter(([name]) => name !== "csrfmiddlewaretoken")]);
  failures.get(attempt)?.remove();
  const signal = timeLimit(TIMEOUT_MS);
  try {
    const response = await fetch(address, { method: "POST", body, signal });
    const text = await response.text();
    if (isThisPage(response, text)) await tapGuard.around(() => swap(text, { form, status: response.status }), { isAnswer: true });
    else if (new URL(response.url).searchParams.has("next")) offerSignIn(response.url);
    else if (response.ok) location.assign(response.url);
    else explain(response, text);
  } catch {
    failures.set(attempt, complain(signal.aborted ? messages.dataset.unanswered : messages.dataset.failed));
  }
}

/**
 * Resolves to the error notices that this form brought.
 * @param {HTMLFormElement} form @param {string} address @param {URLSearchParams} values
 */
function post(form, address, values) {
  redrawing?.abort(); // The answer is a redraw too.
  return (queue = queue.then(async () => {
    const earlier = errors();
    await send(form, address, values);
    return { errors: errors().filter((notice) => !earlier.includes(notice)) };
  }));
}

// Not location.reload(), which would send again the form that led here.
export const loadAfresh = () => location.replace(shown().whenEnded ?? location.pathname + location.search);

// These forms redraw the region instead of loading the page, so the scroll position stays.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  const { submitter, values } = submission(event);
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  form.classList.add("sending");
  unanswered += 1;
  const answer = post(form, address, values).finally(() => {
    unanswered -= 1;
    form.classList.remove("sending");
  });
  form.dispatchEvent(new CustomEvent("sent", { bubbles: true, detail: { values, answer } }));
});

// Leaving would lose the forms that are waiting their turn.
window.addEventListener("beforeunload", (event) => unanswered > 1 && event.preventDefault());
