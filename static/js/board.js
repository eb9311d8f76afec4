// Dragging on the seating board. It ticks the boxes and presses the buttons that the keyboard would.

let dragged = null;

function targetOf(event) {
  if (!dragged) return null;
  const player = event.target.closest?.("#board [draggable]");
  const table = event.target.closest?.("#board .table:has([name=to])");
  return player === dragged ? null : (player ?? table);
}

function highlight(target) {
  document.querySelector(".drop-target")?.classList.remove("drop-target");
  target?.classList.add("drop-target");
}

document.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.("#board [draggable]");
  if (!dragged) return;
  for (const box of dragged.control.form.querySelectorAll(":checked")) box.checked = false;
  dragged.control.checked = true;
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
  if (target.control) target.control.checked = true;
  (target.querySelector("[name=to]") ?? document.querySelector("#board [value=swap]")).click();
});

document.addEventListener("dragend", () => {
  if (dragged) dragged.control.checked = false;
  dragged = null;
  highlight(null);
});
