// Keeps a list that is typed and not yet handed in, through a lost connection, a reload or a discarded tab.

const notice = document.getElementById("unsaved-list");
const field = /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea[name=decklist]"));
const shownAsStored = /** @type {HTMLInputElement} */ (document.querySelector("[name=initial-decklist]"));
const stored = (shownAsStored?.value ?? field.defaultValue).replaceAll("\r\n", "\n");
const key = `decklist:${notice.dataset.owner}`;

function remember() {
  sessionStorage.setItem(key, JSON.stringify({ stored, typed: field.value }));
}

const draft = JSON.parse(sessionStorage.getItem(key));
// Once another list is stored, the draft has been handed in or overtaken.
if (draft?.stored !== stored) {
  sessionStorage.removeItem(key);
} else if (draft.typed.trim() && draft.typed !== field.defaultValue) {
  field.value = draft.typed;
  field.hidden = notice.hidden = false;
}
field.addEventListener("input", remember);
