// The Alerts card on My table, and what rings there.
// An element with data-alert rings once for each value that the page has not had before.

import { region, shown } from "./region.js";
import { choose, chosen, isAsleep, remember, ring, ringForNews, SEEN_PLACE, wake } from "./ringing.js";

// The card

const card = document.getElementById("alerts");
const badge = card.querySelector(".badge");
/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (card.querySelector(`[name=${name}]`));
const [vibrate, chime, tryIt] = ["vibrate", "chime", "try"].map(control);
const pushIsOn = card.querySelector("#push [data-when=on]"); // What push.js shows while it is.

function sayState() {
  const [state, tone] = isAsleep() ? ["asleep", "warn"] : chosen.size ? ["on", "good"] : ["off", "quiet"];
  if (badge.textContent !== badge.dataset[state]) badge.textContent = badge.dataset[state];
  badge.className = `badge ${tone}`;
  tryIt.disabled = !chosen.size;
}

function followPush() {
  const isOn = pushIsOn?.hidden === false;
  document.getElementById("page-alerts").hidden = isOn;
  choose("push", isOn);
}

region.addEventListener("ringer", sayState);
vibrate.disabled = !("vibrate" in navigator);
for (const box of [vibrate, chime]) {
  box.checked = chosen.has(box.name);
  box.addEventListener("change", () => choose(box.name, box.checked));
}
tryIt.addEventListener("click", () => wake().then(ring));
followPush();
if (pushIsOn) new MutationObserver(() => tapGuard.around(followPush)).observe(pushIsOn, { attributeFilter: ["hidden"] });

// What is news

const alertsOnPage = () => [...region.querySelectorAll("[data-alert]")].map(({ dataset }) => dataset.alert);
const known = new Set(alertsOnPage());
const renderedSpot = () => region.querySelector(".place").dataset.spot;
let spot = renderedSpot(); // The round and the table. Not the names, which can be corrected.
/** @type {News | null} */
let rungAhead = null; // A pushed place, whose own redraw is still to come.

region.addEventListener("placed", ({ detail }) => {
  const { round, table, bye } = detail.place;
  const before = spot;
  spot = table !== null || bye ? `${round}|${table ?? ""}` : "";
  if (!spot || spot === before) return;
  rungAhead = detail;
  ringForNews();
});

region.addEventListener("redrawn", () => {
  if (Number(shown().revision) < (rungAhead?.revision ?? 0)) return;
  const fresh = alertsOnPage().filter((name) => !known.has(name));
  for (const name of fresh) known.add(name);
  spot = renderedSpot();
  const hasRung = rungAhead !== null && spot === `${rungAhead.place.round}|${rungAhead.place.table ?? ""}`;
  rungAhead = null;
  if (fresh.some((name) => !(hasRung && name.startsWith("place ")))) ringForNews();
});

// The player's other pages ring for any place but this one.
const rememberPlace = () => remember(SEEN_PLACE, shown().place);
rememberPlace();
for (const name of ["redrawn", "placed"]) region.addEventListener(name, () => queueMicrotask(rememberPlace));
