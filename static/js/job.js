// Follows a background job without loading the page again, so that a lost connection does not end the wait.

import { timeLimit } from "./requests.js";

const POLL_MS = 700;
const TIMEOUT_MS = 20_000;

const status = document.getElementById("job-status");
const file = document.getElementById("job-file");

/** @param {boolean} isOffline */
function showConnection(isOffline) {
  document.getElementById("job-offline").hidden = !isOffline;
  document.getElementById("job-running").hidden = isOffline;
}

/** @param {number} [percent] */
function showPercent(percent) {
  const bar = document.getElementById("job-bar");
  if (percent === undefined) bar.removeAttribute("value");
  else bar.setAttribute("value", String(percent));
}

async function poll() {
  try {
    const response = await fetch(status.dataset.url, { signal: timeLimit(TIMEOUT_MS) });
    if (response.status === 204 || response.status === 404 || response.redirected) {
      // The page itself has the result, or says what became of the job or the session.
      history.replaceState({ hasWaited: true }, "");
      location.reload();
      return;
    }
    const job = await response.json();
    if (status.textContent !== job.status) status.textContent = job.status;
    showPercent(job.percent);
    document.getElementById("job-cancel").toggleAttribute("disabled", !job.may_cancel);
    showConnection(false);
  } catch {
    showConnection(true);
  }
  setTimeout(poll, POLL_MS);
}

if (status) setTimeout(poll, POLL_MS);

// The download starts by itself for whoever has waited here, and not again on a reload or on going back.
if (file && history.state?.hasWaited) {
  history.replaceState(null, "");
  file.click();
}
