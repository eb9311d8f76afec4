// Slips from the keyboard: table, Enter, result, Enter. The next can be typed while one is on its way.

document.addEventListener("keydown", (event) => {
  const form = event.target.closest(".slip");
  if (form && event.target.name === "table" && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    form.elements.result.select();
  }
});

document.addEventListener("sent", ({ target: form }) => {
  if (!form.matches(".slip")) return;
  form.reset();
  form.elements.table.focus();
});
