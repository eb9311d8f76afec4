// What a visitor has opened, typed or focused, carried over a redraw.

const FIELDS = "input:not([type=hidden]), textarea, select";
const TRACKED = `${FIELDS}, details, summary, button, a`;
const isTickable = (field) => ["checkbox", "radio"].includes(field.type);

function isEdited(field) {
  if (isTickable(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
}

// The same control has the same name in the next drawing, unless it is then about something else.
function nameOf(element) {
  const form = element.closest("form") ?? element.querySelector("form");
  const words = element.matches(FIELDS) ? isTickable(element) && element.value : (element.querySelector("summary") ?? element).textContent;
  const about = element.closest("[data-about]")?.dataset.about;
  return [element.tagName, element.id, element.getAttribute("name"), form?.getAttribute("action"), about, words].join("|");
}

function byName(region) {
  const uses = new Map();
  return new Map([...region.querySelectorAll(TRACKED)].map((element) => {
    const name = nameOf(element);
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return [`${name}|${uses.get(name)}`, element];
  }));
}

// What cannot be carried over: a phone's keyboard, an open list of options, a drag, a tap that has begun.
export function isInUse(region) {
  const focused = document.activeElement;
  const isTyping = region.contains(focused) && focused.matches(FIELDS) && !isTickable(focused)
    && !focused.closest("[hx-preserve]") && (isEdited(focused) || matchMedia("(pointer: coarse)").matches);
  const held = "[data-holds-redraws][open], input[name=player]:checked, [aria-busy=true], :is(button, a, summary):active";
  return isTyping || region.querySelector(held) !== null;
}

// When a pressed button is gone, the keyboard carries on from its form, not from the top of the page.
function focusNear(region, gone) {
  const action = gone.closest("form")?.getAttribute("action");
  const form = [...region.querySelectorAll("form[action]")].find((each) => each.getAttribute("action") === action);
  (form?.querySelector("a, summary") ?? form?.querySelector("button:enabled"))?.focus({ preventScroll: true });
}

// Returns the function that puts it all back. The form that was just `sent` is finished with.
export function rememberUnfinished(region, sent) {
  const focused = document.activeElement;
  const before = byName(region);
  const isFinished = (element) => sent?.contains(element) || element.contains(sent);
  return () => {
    for (const [name, element] of byName(region)) {
      const old = before.get(name);
      if (old && old !== element && !isFinished(old)) {
        if (old.open) element.open = true;
        if (old.matches(FIELDS) && old.type !== "file" && isEdited(old)) {
          Object.assign(element, isTickable(old) ? { checked: old.checked } : { value: old.value });
        }
      }
      if (old === focused) element.focus({ preventScroll: true });
    }
    if (!focused.isConnected && document.activeElement === document.body) focusNear(region, focused);
  };
}
