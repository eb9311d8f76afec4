// Redraws the page's live region, from a fresh copy of the page or from the answer to one of its forms.

import { rememberUnfinished } from "./unfinished.js";

export const region = document.getElementById("live");
export const shown = () => region.firstElementChild.dataset;

const messages = document.getElementById("messages");
const errors = () => [...messages.querySelectorAll(".error")];

// One request at a time: the server hands over messages in a cookie, which two at once would overwrite.
let queue = Promise.resolve();
let current = null;
let unanswered = 0;
let restore = null;

// Resolves to whether the region was redrawn, and to the error notices that this request brought.
function request(verb, address, form, values) {
  queue = queue.then(async () => {
    const earlier = errors();
    // A source of its own, which no redraw removes.
    const source = document.body.appendChild(document.createElement("span"));
    current = { source, form, drawn: false };
    const options = { source, values, target: region, select: "#live-content", swap: "innerHTML" };
    await htmx.ajax(verb, address, options).catch(() => {}); // forms.js tells the visitor.
    const { drawn } = current;
    current = null;
    source.remove();
    return { drawn, errors: errors().filter((notice) => !earlier.includes(notice)) };
  });
  return queue;
}

export const redraw = async () => (await request("GET", location.href)).drawn;

// Not location.reload(), which would send again the form that led here.
export const loadAfresh = () => location.replace(shown().whenEnded ?? location.pathname + location.search);

// These forms redraw the region instead of loading the page, so the scroll position stays.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  if (current && !current.form) htmx.trigger(current.source, "htmx:abort");
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const values = new FormData(form, submitter);
  form.classList.add("sending");
  unanswered += 1;
  const answer = request("POST", address, form, values).finally(() => {
    unanswered -= 1;
    form.classList.remove("sending");
  });
  form.dispatchEvent(new CustomEvent("sent", { bubbles: true, detail: { values, answer } }));
});

// Leaving would lose the forms that are waiting their turn.
window.addEventListener("beforeunload", (event) => unanswered > 1 && event.preventDefault());

region.addEventListener("htmx:beforeSwap", (event) => {
  if (!current) return;
  const { xhr, shouldSwap } = event.detail;
  if (shouldSwap && xhr.response.includes(shown().ticket)) {
    restore = rememberUnfinished(region, current.form);
    return;
  }
  // The answer is an error or some other page, such as the sign-in form.
  event.detail.shouldSwap = false;
  if (!current.form) {
    if (shouldSwap || [403, 404].includes(xhr.status)) loadAfresh();
  } else if (new URL(xhr.responseURL).searchParams.has("next")) {
    event.detail.isError = true;
  } else if (shouldSwap) {
    location.assign(xhr.responseURL);
  }
});

region.addEventListener("htmx:afterSwap", () => {
  if (!restore) return;
  restore();
  restore = null;
  current.drawn = true;
  region.dispatchEvent(new Event("redrawn"));
});
