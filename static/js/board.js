// Dragging on the seating board. It ticks the boxes and presses the buttons that the keyboard would.

/** @type {HTMLLabelElement | null} */
let dragged = null;

/** @param {HTMLLabelElement} label @param {boolean} checked */
const tick = (label, checked) => Object.assign(label.control, { checked });

/** @param {{ target: HTMLElement }} event */
function targetOf(event) {
  if (!dragged) return null;
  const player = event.target.closest?.("#board [draggable]");
  const table = event.target.closest?.("#board .table");
  return player === dragged ? null : (player ?? (table?.querySelector("[name=to]") && table));
}

/** @param {Element | null} target */
function highlight(target) {
  document.querySelector(".drop-target")?.classList.remove("drop-target");
  target?.classList.add("drop-target");
}

document.addEventListener("dragstart", (event) => {
  dragged = /** @type {HTMLLabelElement} */ (event.target.closest?.("#board [draggable]"));
  if (!dragged) return;
  for (const box of dragged.form.querySelectorAll("input")) box.checked = false;
  tick(dragged, true);
  event.dataTransfer.setData("text/plain", dragged.textContent);
});

document.addEventListener("dragover", (event) => {
  const target = targetOf(event);
  highlight(target);
  if (target) event.preventDefault();
});

document.addEventListener("drop", (event) => {
  const target = targetOf(event);
  if (!target) return;
  event.preventDefault();
  if (target instanceof HTMLLabelElement) tick(target, true);
  (target.querySelector("[name=to]") ?? document.querySelector("#board [value=swap]")).click();
});

document.addEventListener("dragend", () => {
  if (dragged) tick(dragged, false);
  dragged = null;
  highlight(null);
});
