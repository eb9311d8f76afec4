// Keeps the page's live region in step with the event.

const POLL_MS = 2000;
const region = document.getElementById("live");
const connection = document.getElementById("connection");

const shownRevision = () => Number(region.firstElementChild.dataset.revision);

// Redrawing would close what the visitor has opened, or untick what they have ticked.
const isInUse = () => region.querySelector("details[open], input[name=player]:checked, [aria-busy=true]") !== null;

// Each request has a source of its own, which no redraw removes, so none is dropped or loses its message.
async function swapIn(verb, address, values) {
  const source = document.body.appendChild(document.createElement("span"));
  try {
    await htmx.ajax(verb, address, { source, values, target: region, select: "#live-content", swap: "innerHTML" });
  } finally {
    source.remove();
  }
}

// These forms redraw the region instead of loading the page, so the scroll position stays.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  form.classList.add("sending");
  swapIn("POST", address, new FormData(form, submitter))
    .catch(() => {}) // forms.js tells the visitor.
    .finally(() => form.classList.remove("sending"));
  form.dispatchEvent(new Event("sent", { bubbles: true }));
});

async function poll() {
  if (!document.hidden) {
    try {
      const response = await fetch(region.dataset.pulse, { signal: AbortSignal.timeout(10_000) });
      const { revision } = await response.json();
      connection.hidden = true;
      if (revision !== shownRevision() && !isInUse()) await swapIn("GET", location.href);
    } catch {
      connection.hidden = false;
    }
  }
  setTimeout(poll, POLL_MS * (0.75 + Math.random() / 2));
}

// An answer that is not this page, such as the sign-in form, is opened instead of being swapped in.
region.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, shouldSwap } = event.detail;
  if (shouldSwap && !xhr.response.includes('id="live-content"')) {
    event.detail.shouldSwap = false;
    location.assign(xhr.responseURL);
  }
});

// Some browsers take the focus from a preserved field when it is moved.
let focused = null;
region.addEventListener("htmx:beforeSwap", () => (focused = document.activeElement));
region.addEventListener("htmx:afterSwap", () => focused?.isConnected && focused.focus({ preventScroll: true }));

if (region.firstElementChild.childElementCount) setTimeout(poll, POLL_MS / 4);
