// Redraws the page's live region, from a fresh copy of the page or from the answer to one of its forms.

import { complainOfFailure } from "./forms.js";
import { rememberUnfinished } from "./unfinished.js";

export const region = document.getElementById("live");
export const shown = () => region.firstElementChild.dataset;

const messages = document.getElementById("messages");
const errors = () => [...messages.querySelectorAll(".error")];

const TIMEOUT_MS = 20_000;

// An answer that is not this page, such as the sign-in form, is opened instead of swapped in.
async function fetchAndSwap(address, options, { form, mustWait }) {
  const response = await fetch(address, options);
  const text = await response.text();
  if (mustWait?.()) return;
  const isPage = response.ok || response.status === 400;
  if (isPage && text.includes(shown().ticket)) {
    const restore = rememberUnfinished(region, form);
    htmx.swap(region, text, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 }, { select: "#live-content" });
    restore();
    region.dispatchEvent(new Event("redrawn"));
    return;
  }
  if (!form && (isPage || [403, 404].includes(response.status))) loadAfresh();
  else if (form && isPage && !new URL(response.url).searchParams.has("next")) location.assign(response.url);
  else throw new Error(`Answered ${response.status}`);
}

// One request at a time: the server hands over messages in a cookie, which two at once would overwrite.
let queue = Promise.resolve();
let redrawing = null;
let unanswered = 0;

// The answer is dropped if, by the time it arrives, the visitor has begun something that it `mustWait` for.
export function redraw(mustWait) {
  return (queue = queue.then(async () => {
    const attempt = (redrawing = new AbortController());
    const timer = setTimeout(() => attempt.abort(), TIMEOUT_MS);
    await fetchAndSwap(location.href, { signal: attempt.signal }, { mustWait }).catch(() => {}); // The caller tries again.
    clearTimeout(timer);
  }));
}

// Resolves to the error notices that this form brought.
function post(form, address, values) {
  redrawing?.abort(); // The answer is a redraw too.
  return (queue = queue.then(async () => {
    const earlier = errors();
    const options = { method: "POST", body: new URLSearchParams(values), signal: AbortSignal.timeout(TIMEOUT_MS) };
    await fetchAndSwap(address, options, { form }).catch(complainOfFailure);
    return { errors: errors().filter((notice) => !earlier.includes(notice)) };
  }));
}

// Not location.reload(), which would send again the form that led here.
export const loadAfresh = () => location.replace(shown().whenEnded ?? location.pathname + location.search);

// These forms redraw the region instead of loading the page, so the scroll position stays.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const values = new FormData(form, submitter);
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
