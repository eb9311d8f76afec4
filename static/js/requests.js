// What sending needs and the oldest supported browsers lack.

/** A signal that aborts a request after so long. @param {number} ms */
export function timeLimit(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

// Enter in a field clicks the form's first button too.
/** @type {HTMLButtonElement | null} */
let pressed = null;
document.addEventListener("click", ({ target }) => (pressed = target.closest("button")), { capture: true });

/** The button that sent a form, and the form's values with that button's. @param {SubmitEvent} event */
export function submission(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  // eslint-disable-next-line podium/browser-support -- It has a fallback.
  const submitter = /** @type {HTMLButtonElement} */ (event.submitter) ?? (pressed?.form === form ? pressed : null);
  const values = new URLSearchParams();
  new FormData(form).forEach((value, name) => values.append(name, String(value)));
  if (submitter?.name) values.append(submitter.name, submitter.value);
  return { submitter, values };
}
