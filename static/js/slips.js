// Slips from the keyboard: table, Enter, result, Enter. The next can be typed while one is on its way.

document.addEventListener("keydown", (event) => {
  const form = event.target.closest(".slip");
  if (form && event.target.matches("[name=table]") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    /** @type {HTMLInputElement} */ (form.querySelector("[name=result]")).select();
  }
});

document.addEventListener("sent", async ({ target: form, detail: { values, answer } }) => {
  if (!form.matches(".slip")) return;
  form.reset();
  form.querySelector("[name=table]").focus();
  // By the time of a refusal or a failure, the scorekeeper is several slips further on.
  const slip = document.getElementById("live").dataset.slip.replace(/{(\w+)}/g, (_, name) => values.get(name));
  for (const notice of (await answer).errors) {
    notice.prepend(Object.assign(document.createElement("strong"), { textContent: slip }), " ");
  }
});
