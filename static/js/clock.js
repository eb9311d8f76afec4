// Ticks every clock on the page. The server says how long was left when it answered and this device
// only counts from there, so the device's own time of day may be wrong. Ticking asks the server nothing.

const deadlines = new WeakMap();

function tick() {
  for (const time of document.querySelectorAll("[data-seconds-left]")) {
    // Not performance.now(), which stands still while a phone sleeps.
    if (!deadlines.has(time)) deadlines.set(time, answeredAt + Number(time.dataset.secondsLeft) * 1000);
    const least = "stops" in time.dataset ? 0 : -Infinity;
    const left = Math.max(least, Math.ceil((deadlines.get(time) - Date.now()) / 1000));
    const seconds = Math.abs(left);
    const text = `${left < 0 ? "+" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (time.textContent !== text) time.textContent = text;
    time.closest(".clock").classList.toggle("over", left <= 0);
  }
}

// On bad Wi-Fi this script can load long after the page it belongs to.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
let answeredAt = Date.now() - (performance.now() - (navigation?.responseStart ?? 0));

new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  if (added.some((node) => node instanceof Element && node.querySelector("[data-seconds-left]"))) {
    answeredAt = Date.now();
    tick();
  }
}).observe(document.body, { childList: true, subtree: true });

tick();
setInterval(tick, 250);
