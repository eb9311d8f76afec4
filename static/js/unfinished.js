// What a visitor has opened, typed or focused, carried over a redraw.

const FIELDS = "input:not([type=hidden]), textarea, select";
const TRACKED = `${FIELDS}, details, summary, button, a`;

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

// A refused form comes back with what was typed as its defaults, and a panel keeps no default at all.
/** @type {WeakSet<Element>} */
const touched = new WeakSet();
document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) touched.add(summary.parentElement);
});

// A form that loads a page is on its way. A redraw would give it a new token, and a second tap would count.
const LEAVING_MS = 20_000;
let leavingUntil = 0;
window.addEventListener("submit", (event) => event.defaultPrevented || (leavingUntil = Date.now() + LEAVING_MS));
window.addEventListener("pageshow", () => (leavingUntil = 0));

/** @param {Element} element @returns {element is Field} */
const isField = (element) => element.matches(FIELDS);
/** @param {Element} element @returns {element is HTMLInputElement & { type: "checkbox" | "radio" }} */
const isTickable = (element) => element.matches("[type=checkbox], [type=radio]");

/** @param {Field} field */
function isEdited(field) {
  if (touched.has(field)) return true;
  if (isTickable(field)) return field.checked !== field.defaultChecked;
  if (!(field instanceof HTMLSelectElement)) return field.value !== field.defaultValue;
  return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
}

/** @param {Element} element */
function wordsOf(element) {
  if (isField(element)) return isTickable(element) ? element.value : "";
  return element.id || element.matches("form") ? "" : (element.querySelector("summary") ?? element).textContent;
}

/** The same control has the same name in the next drawing, unless it is then about something else. @param {Element} element */
function nameOf(element) {
  const form = element.closest("form") ?? element.querySelector("form");
  const about = element.closest("[data-about]")?.dataset.about;
  return [element.tagName, element.id, element.getAttribute("name"), form?.getAttribute("action"), about, wordsOf(element)].join("|");
}

/** @param {HTMLElement} region */
function byName(region) {
  const uses = new Map();
  return new Map([...region.querySelectorAll(TRACKED)].map((element) => {
    const name = nameOf(element);
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return [`${name}|${uses.get(name)}`, element];
  }));
}

/**
 * What cannot be carried over: a phone's keyboard, an open list of options, a drag.
 * @param {HTMLElement} region
 */
export function isInUse(region) {
  const focused = document.activeElement;
  const isTyping = region.contains(focused) && isField(focused) && !isTickable(focused)
    && !focused.closest("[hx-preserve]") && (isEdited(focused) || matchMedia("(pointer: coarse)").matches);
  const held = "[data-holds-redraws][open], input[name=player]:checked, [aria-busy=true]";
  return isTyping || Date.now() < leavingUntil || region.querySelector(held) !== null;
}

/**
 * When a pressed button is gone, the keyboard carries on from its form, not from the top of the page.
 * @param {HTMLElement} region @param {Element} gone
 */
function focusNear(region, gone) {
  const action = gone.closest("form")?.getAttribute("action");
  const form = [...region.querySelectorAll("form[action]")].find((each) => each.getAttribute("action") === action);
  (form?.querySelector("a, summary") ?? form?.querySelector("button:enabled"))?.focus({ preventScroll: true });
}

/** @param {Element} old @param {Element} element */
function carryOver(old, element) {
  if (old instanceof HTMLDetailsElement && (old.open || touched.has(old))) {
    Object.assign(element, { open: old.open });
    if (touched.has(old)) touched.add(element);
  } else if (isField(old) && isEdited(old)) {
    if (old instanceof HTMLInputElement && old.files) Object.assign(element, { files: old.files });
    else Object.assign(element, isTickable(old) ? { checked: old.checked } : { value: old.value });
    touched.add(element);
  }
}

/**
 * Returns the function that puts it all back, except in the form that has just been accepted.
 * @param {HTMLElement} region
 */
export function rememberUnfinished(region) {
  const focused = document.activeElement;
  const before = byName(region);
  const forms = [...region.querySelectorAll("form")];
  return (/** @type {HTMLFormElement | null} */ accepted) => {
    // The answer to an earlier form may have replaced this one while it waited its turn.
    const twin = accepted && forms.find((form) => nameOf(form) === nameOf(accepted));
    const sent = forms.includes(accepted) ? accepted : twin;
    for (const [name, element] of byName(region)) {
      const old = before.get(name);
      if (old && old !== element && !sent?.contains(old) && !old.contains(sent)) carryOver(old, element);
      if (old === focused) element.focus({ preventScroll: true });
    }
    if (!focused.isConnected && document.activeElement === document.body) focusNear(region, focused);
  };
}
