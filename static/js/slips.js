// Slips from the keyboard: table, Enter, result, Enter. The next can be typed while one is on its way.

document.addEventListener("keydown", (event) => {
  const form = event.target.closest(".slip");
  if (form && event.target.name === "table" && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    form.elements.result.select();
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".slip")) return;
  event.preventDefault();
  // A source of its own, or htmx would drop all but the last of the slips that queue up.
  const source = document.body.appendChild(document.createElement("span"));
  const values = Object.fromEntries(new FormData(form));
  htmx
    .ajax("POST", form.action, { source, values, target: "#live", select: "#live-content", swap: "innerHTML" })
    .catch(() => {}) // forms.js tells the scorekeeper.
    .finally(() => source.remove());
  form.reset();
  form.elements.table.focus();
});
