// Conveniences for forms and messages. Every page works without them.

const messages = document.getElementById("messages");
const SUCCESS_SHOWN_MS = 5000;

function expireSuccesses() {
  for (const notice of messages.querySelectorAll(".success")) {
    setTimeout(() => notice.remove(), SUCCESS_SHOWN_MS);
  }
}

/** @param {string} textContent */
export function complain(textContent) {
  return messages.appendChild(Object.assign(document.createElement("p"), { className: "notice error", textContent }));
}

expireSuccesses();
document.addEventListener("htmx:oobAfterSwap", expireSuccesses);
messages.addEventListener("click", (event) => /** @type {Element} */ (event.target).closest(".notice")?.remove());

/**
 * A field is shown only while the fields it depends on are shown and hold one of the listed values.
 * A group of radio buttons has a value, but no `dataset`.
 * @param {HTMLElement} input @returns {boolean}
 */
function isWanted(input) {
  return Object.entries(JSON.parse(input.dataset?.visibleWhen ?? "{}")).every(([name, wanted]) => {
    const other = /** @type {HTMLInputElement} */ (input.closest("form").elements.namedItem(name));
    const value = other.type === "checkbox" ? other.checked : other.value;
    return isWanted(other) && [wanted].flat().map(String).includes(String(value));
  });
}

function showWantedFields() {
  for (const input of document.querySelectorAll("[data-visible-when]")) {
    input.closest(".field").hidden = !isWanted(input) && !input.matches("[aria-invalid=true]");
  }
}

showWantedFields();
document.addEventListener("change", showWantedFields);

// Slow work shows that it has begun, and a second click does not start it again.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-busy]:not([data-in-place])")) return;
  if (event.target.ariaBusy === "true") event.preventDefault();
  event.target.ariaBusy = "true";
});
window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[data-busy]")) form.ariaBusy = null;
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") messages.replaceChildren();
  const search = /** @type {HTMLInputElement} */ (document.querySelector("[type=search]"));
  if (event.key === "/" && search && !event.target.matches("input:not([type=checkbox]), textarea, select")) {
    event.preventDefault();
    search.select();
  }
});
