// The upload of past events is checked before it is sent: a refused form loses its choice of files.

const files = /** @type {HTMLInputElement} */ (document.querySelector("[data-most-files]"));
const name = /** @type {HTMLInputElement} */ (document.getElementById("id_name"));
const season = /** @type {HTMLSelectElement} */ (document.getElementById("id_season"));

function check() {
  const { mostFiles, mostBytes, tooMuch } = files.dataset;
  const bytes = [...files.files].reduce((sum, file) => sum + file.size, 0);
  files.setCustomValidity(files.files.length > Number(mostFiles) || bytes > Number(mostBytes) ? tooMuch : "");
  name.required = !season?.value;
}

check();
files.form.addEventListener("change", check);
files.addEventListener("change", () => files.validity.customError && files.reportValidity());
